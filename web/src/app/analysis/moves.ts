/** Trying a move, which becomes a variation of the record. */

import type { Place } from "../../record/points";
import { aimAt } from "../state/aim";
import { refuses } from "../state/moves";
import { mainLine, node, playTry } from "../state/study";
import { showMode } from "../state/view";
import { choices } from "./choices";

/** The record's own next move leaves the mode as it is. Any other leads to free analysis. */
export function tryMove(place: Place): void {
  aimAt(undefined);
  if (refuses(place)) return;
  playTry(place);
  if (!mainLine.value.includes(node.value) || node.value.children.length === 0) showMode("analyse");
}

/** Plays the engine's first choice. */
export function playBest(): void {
  const [best] = choices.value;
  if (best) tryMove(best.place);
}
