/** The engine's candidates, and the variation of the one that the user aims at. */

import { computed } from "@preact/signals";
import type { MoveInfo } from "../../engine/types";
import { pointsBehind } from "../../record/loss";
import { fromGtp, type Place } from "../../record/points";
import { aim, aimAt } from "../state/aim";
import { game, position } from "../state/study";
import { analysis } from "./ponder";

/** A move with a smaller share of the most visits has hardly been searched, and its numbers mean little. */
const SEARCHED_SHARE = 0.04;

export interface Choice {
  readonly info: MoveInfo;
  readonly place: Place;
  /** Against the best move, for the player to move. */
  readonly pointsLost: number;
  readonly searched: boolean;
}

/** Best first. */
export const choices = computed((): Choice[] => {
  const infos = analysis.value?.moveInfos.toSorted((a, b) => a.order - b.order) ?? [];
  const [best] = infos;
  if (!best) return [];
  const enough = Math.max(2, SEARCHED_SHARE * Math.max(...infos.map((info) => info.visits)));
  return infos.map((info) => ({
    info,
    place: fromGtp(info.move, game.value.size),
    pointsLost: pointsBehind(position.value.toPlay, best, info),
    searched: info === best || info.visits >= enough,
  }));
});

export const aimedChoice = computed(() => choices.value.find(({ place }) => place === aim.value?.place));

/** Listens for the wheel, and leaves it to the page unless a variation is shown. */
export function wheelPreview(event: WheelEvent): void {
  const length = aimedChoice.value?.info.pv.length;
  if (!aim.value?.depth || !length || event.ctrlKey) return;
  event.preventDefault();
  const depth = Math.min(aim.value.depth, length) + Math.sign(event.deltaY);
  aimAt(aim.value.place, Math.max(1, Math.min(depth, length)));
}
