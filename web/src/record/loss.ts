/** What a move cost. Every analysis here is from Black's side. */

import type { Analysis, Player } from "../engine/types";
import { signOf } from "./position";

export const MISTAKE_POINTS = 3;

/** The points lost at which each grade after the first begins. */
export const GRADE_STARTS = [0.5, 1.5, MISTAKE_POINTS, 6, 12] as const;

export interface Loss {
  readonly points: number;
  /** The visits behind the less searched of the two values that were compared. */
  readonly visits: number;
  /** The engine's choice, as a GTP vertex. */
  readonly best: string;
}

/** From 0, for a good move, to 5. */
export function gradeOf(pointsLost: number): number {
  return GRADE_STARTS.filter((start) => pointsLost >= start).length;
}

/** How much worse than `better` the lead `worse` is for the player. */
export function pointsBehind(player: Player, better: { scoreLead: number }, worse: { scoreLead: number }): number {
  return signOf(player) * (better.scoreLead - worse.scoreLead);
}

/**
 * Compares the move with the engine's choice, taking the move's value from whichever search looked at it longer.
 *
 * The engine's own choice loses nothing. If the score drops after it, the engine was surprised, and it has no better
 * move to offer.
 */
export function lossOf(
  player: Player,
  vertex: string,
  before: Analysis,
  after: Analysis | undefined,
): Loss | undefined {
  const best = before.moveInfos.find((info) => info.order === 0);
  if (!best || before.rootInfo.currentPlayer !== player) return undefined;
  if (best.move === vertex) return { points: 0, visits: before.rootInfo.visits, best: best.move };
  const candidate = before.moveInfos.find((info) => info.move === vertex);
  const played = (candidate?.visits ?? 0) >= (after?.rootInfo.visits ?? 0) ? candidate : after?.rootInfo;
  if (!played) return undefined;
  return {
    points: Math.max(0, pointsBehind(player, best, played)),
    visits: Math.min(before.rootInfo.visits, played.visits),
    best: best.move,
  };
}
