/** Analysis that is limited to a rectangle, for life and death. */

import type { Region } from "../board/types";
import type { Player, Query } from "../engine/types";
import { settledOwnership } from "../record/constants.json";
import { type Size, toGtp, toXY } from "../record/points";
import { signOf } from "../record/position";

/**
 * Long enough for a local fight to be read out. After it the players are free, since one who had to stay would fill
 * the last eyes, or pass a half-empty board into scoring.
 */
const CONFINED_MOVES = 10;
/** The network may think that the whole region is too small to play in, and its policy there is then uneven noise. */
const WIDER_ROOT = { rootPolicyTemperature: 1.5, overrideSettings: { wideRootNoise: 0.1 } };

export type Fate = "alive" | "unsettled" | "dead";

/** Every point of a region. */
export function pointsIn(region: Region, size: Size): number[] {
  const [[x1, y1], [x2, y2]] = [toXY(region[0], size), toXY(region[1], size)];
  const range = (a: number, b: number) => Array.from({ length: Math.abs(a - b) + 1 }, (_, n) => Math.min(a, b) + n);
  return range(y1, y2).flatMap((y) => range(x1, x2).map((x) => y * size.width + x));
}

/** The fields that confine a query to a region. */
export function regionQuery(region: Region, size: Size): Partial<Query> {
  const moves = [...pointsIn(region, size), null].map((place) => toGtp(place, size));
  const allowMoves = (["B", "W"] as const).map((player) => ({ player, moves, untilDepth: CONFINED_MOVES }));
  return { ...WIDER_ROOT, allowMoves, includeMovesOwnership: true };
}

/** How many of the player's stones among the points meet each fate. */
export function fates(
  player: Player,
  points: readonly number[],
  stones: readonly number[],
  ownership: readonly number[],
) {
  const counts: Record<Fate, number> = { alive: 0, unsettled: 0, dead: 0 };
  for (const point of points.filter((at) => stones[at] === signOf(player))) {
    const own = signOf(player) * (ownership[point] ?? 0);
    counts[own > settledOwnership ? "alive" : own < -settledOwnership ? "dead" : "unsettled"]++;
  }
  return counts;
}
