/** What becomes of a game's review and drill when its main line changes. */

import { readFindings } from "../../engine/findings";
import { Game } from "../../record/game";
import { type GameNode, pathTo, walk } from "../../record/tree";
import type { SetAside, Work } from "./formats";
import { mergeSchedules, readSchedule, upToMove } from "./schedule";

/** Findings are large, and can be made again. A drill's answers cannot, and are all kept. */
const MOST_REVIEWS = 5;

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
  // A game that grows move by move takes its review along, and a copy for each move would crowd out all else.
  const isCarriedOn = (each: SetAside) => each.line === to || (each === current && each === longest && !!shorter);
  const visits = ({ review }: SetAside) => readFindings(review)?.visits ?? 0;
  const deepest = all
    .filter((each) => each.review && !isCarriedOn(each))
    .reverse()
    .sort((a, b) => visits(b) - visits(a))
    .slice(0, MOST_REVIEWS);
  const hasLaterCards = ({ line, drill }: SetAside) =>
    Object.keys(readSchedule(drill).cards).some((number) => Number(number) > sharedMoves(line, to));
  return {
    review: longest?.review,
    drill: Object.keys(schedule.cards).length > 0 ? schedule : undefined,
    aside: all.flatMap((each) =>
      deepest.includes(each) ? each : hasLaterCards(each) ? { ...each, review: undefined } : [],
    ),
  };
}

/** The key of a stored record's main line. Undefined if the record is damaged. */
export function lineKeyOf(sgf: string): string | undefined {
  const root = Game.parse(sgf)?.root;
  return root && lineKey(pathTo(walk(root, Infinity)));
}
