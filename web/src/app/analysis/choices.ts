/** The engine's candidates, and the variation of the one that the user aims at. */

import { computed } from "@preact/signals";
import { choicesIn } from "../../common/choices";
import { aim, aimAt } from "../state/aim";
import { game } from "../state/study";
import { analysis } from "./ponder";

export const choices = computed(() => choicesIn(analysis.value, game.value.size));

export const aimedChoice = computed(() => choices.value.find(({ place }) => place === aim.value?.place));

/** Listens for the wheel, and leaves it to the page unless a variation is shown. */
export function wheelPreview(event: WheelEvent): void {
  const length = aimedChoice.value?.info.pv.length;
  if (!aim.value?.depth || !length || event.ctrlKey) return;
  event.preventDefault();
  const depth = Math.min(aim.value.depth, length) + Math.sign(event.deltaY);
  aimAt(aim.value.place, Math.max(1, Math.min(depth, length)));
}
