/** A game's result in words. */

import type { Player } from "../engine/types";

interface Phrases {
  byPoints(winner: Player, points: number): string;
  byResignation(winner: Player): string;
  onTime(winner: Player): string;
  draw: string;
  none: string;
}

/** An SGF result in words. One that it does not know stays as it is. */
export function inWords(result: string, phrases: Phrases): string {
  const [, winner, how = ""] = /^([BW])\+(R|T|[\d.]+$)/.exec(result) ?? [];
  if (winner !== "B" && winner !== "W")
    return result === "0" ? phrases.draw : result === "Void" ? phrases.none : result;
  if (how === "R") return phrases.byResignation(winner);
  return how === "T" ? phrases.onTime(winner) : phrases.byPoints(winner, Number(how));
}
