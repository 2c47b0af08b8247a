/** What becomes of a game's review and drill when its main line changes. */

import type { GameNode } from "../../record/tree";
import type { SetAside, Work } from "../storage/formats";
import { mergeSchedules, readSchedule, upToMove } from "../storage/schedule";

/** Findings are large, and can be made again. */
const MOST_SET_ASIDE = 5;

/**
 * All that a review depends on: the terms, and then a line of text for each move or setup.
 *
 * Comments, marks and variations leave it as it is, and a move at the end lengthens it.
 */
export function lineKey(mainLine: readonly GameNode[]): string {
  const { RU, KM, HA } = mainLine[0]?.data ?? {};
  const plays = mainLine.map(({ data: { B, W, AB, AW, AE, PL } }) => JSON.stringify({ B, W, AB, AW, AE, PL }));
  return [JSON.stringify({ RU, KM, HA }), ...plays.filter((play) => play !== "{}")].join("\n");
}

/** How many moves two main lines have in common before they part, whatever their terms. */
function sharedMoves(key: string, other: string): number {
  const [plays, others] = [key.split("\n").slice(1), other.split("\n").slice(1)];
  const parting = plays.findIndex((play, index) => play !== others[index]);
  return plays.slice(0, parting < 0 ? undefined : parting).filter((play) => /"[BW]":/.test(play)).length;
}

/**
 * The work that holds for the line `to`, and what is then set aside.
 *
 * A review holds for its own line and any that goes on from it. A drill's position holds while the moves up to it do.
 */
export function changeLine(current: SetAside, to: string, aside: readonly SetAside[]): Work & { aside: SetAside[] } {
  const all = [current, ...aside.filter(({ line }) => line !== current.line)].filter(
    (each) => each.review ?? each.drill,
  );
  const leading = all.filter(({ line, review }) => review && to.startsWith(line));
  const [longest, shorter] = leading.sort((a, b) => b.line.length - a.line.length);
  const schedule = mergeSchedules(all.map(({ line, drill }) => upToMove(readSchedule(drill), sharedMoves(line, to))));
  // A game that grows move by move takes its work along, and a copy for each move would crowd out all else.
  const isCarriedOn = to.startsWith(current.line) && (!current.review || !!shorter);
  const isSuperfluous = (each: SetAside) => each.line === to || (each === current && isCarriedOn);
  const kept = all.filter((each) => !isSuperfluous(each));
  // Where room runs out, a line goes first if its beginning is kept.
  const isSequel = (each: SetAside) =>
    kept.some((other) => other !== each && other.review && each.line.startsWith(other.line));
  const ranked = kept.toSorted((a, b) => Number(isSequel(a)) - Number(isSequel(b)));
  return {
    review: longest?.review,
    drill: Object.keys(schedule.cards).length > 0 ? schedule : undefined,
    aside: ranked.slice(0, MOST_SET_ASIDE),
  };
}
