/** The mistake that is open, and how far one of its two lines has been played out. */

import { computed, signal } from "@preact/signals";
import { MISTAKE_POINTS } from "../../record/loss";
import { branchPoint } from "../../record/tree";
import { analysis } from "../analysis/ponder";
import { announce, say } from "../state/notices";
import { state } from "../state/state";
import { goTo, node, opened, position, step } from "../state/study";
import { revealBoard } from "../state/view";
import { explain, headline } from "./explain";
import { findings, type Mistake, mistakeAt, mistakesOf, moveNodes, nodeBefore, numberOf } from "./findings";
import { reviewFinished } from "./run";
import { words } from "./text";

/** More of a line than this is mostly the search's guess, and crowds the board. */
const LONGEST_LINE = 8;

export type LineName = "played" | "better";

interface Looking {
  readonly number: number;
  readonly line: LineName;
  readonly depth: number;
  /** The line as it was when the user began to step, since the review may revise it meanwhile. */
  readonly held?: readonly string[] | undefined;
}

const looking = signal<Looking | undefined>(undefined);

const [listing, setListing] = state<"key" | "all">("key");

export { listing };

export const listed = computed(() => mistakesOf(findings.value, listing.value));

/** It is open only while the record stands just before it. */
export const openMistake = computed(() => {
  const number = looking.value?.number;
  return number && findings.value && nodeBefore(number) === node.value ? mistakeAt(findings.value, number) : undefined;
});

export const shownLine = computed(() => {
  const { line = "played", depth = 0, held } = looking.value ?? {};
  return { name: line, depth, moves: held ?? (openMistake.value ? movesOf(openMistake.value, line) : []) };
});

/** A lesser mistake has no lines of its own, so the game's next moves and the ponder's variation stand in. */
function movesOf({ number, move, loss, punishment, betterLine }: Mistake, line: LineName): string[] {
  const inGame = findings.value?.moves.slice(number - 1, number + 3) ?? [];
  const alternating = inGame.every(({ color }, index) => color !== inGame[index - 1]?.color);
  const pondered = analysis.value?.moveInfos.find((info) => info.move === loss.best)?.pv;
  const lines = {
    played: [move, ...(punishment ?? (alternating ? inGame.slice(1).map((next) => next.move) : []))],
    better: betterLine ?? pondered ?? [loss.best],
  };
  return lines[line].slice(0, LONGEST_LINE);
}

/** Opens the mistake at a move. */
export function showMistake(number: number): void {
  goTo(nodeBefore(number));
  looking.value = { number, line: "played", depth: 0 };
  const mistake = openMistake.value;
  if (mistake) announce([headline(mistake), ...explain(mistake)].join(" "));
  revealBoard();
}

/** Closes the open mistake. */
export function closeMistake(): void {
  looking.value = undefined;
}

/** Shows one of the open mistake's lines, to a depth or whole. */
export function showLine(line: LineName, depth = Infinity): void {
  const mistake = openMistake.value;
  if (!mistake) return;
  const moves = (looking.value?.line === line && looking.value.held) || movesOf(mistake, line);
  const reached = Math.max(0, Math.min(depth, moves.length));
  looking.value = { number: mistake.number, line, depth: reached, held: reached ? moves : undefined };
}

/** Along the open mistake's line, and out of it backwards; or else along the record. */
export function stepInReview(steps: number): void {
  const { name, depth } = shownLine.value;
  if (openMistake.value && (depth > 0 || steps > 0)) showLine(name, depth + steps);
  else step(steps);
}

function neighbour(direction: 1 | -1): Mistake | undefined {
  const here = openMistake.value?.number ?? position.value.moveNumber + 0.5;
  return direction > 0
    ? listed.value.find(({ number }) => number > here)
    : listed.value.findLast(({ number }) => number < here);
}

export const hasNeighbour = { previous: computed(() => !!neighbour(-1)), next: computed(() => !!neighbour(1)) };

/** Opens the next mistake, or the one before. */
export function goToMistake(direction: 1 | -1): void {
  const target = neighbour(direction);
  if (target) showMistake(target.number);
  else say(reviewFinished.value ? words.noneFurther : words.noneYet);
}

/** Tells screen readers of a mistake when the user steps onto it. Returns what stops that. */
export function announceMistakes(): () => void {
  return node.subscribe((at) => {
    const mistake = findings.value && mistakeAt(findings.value, numberOf(at) ?? 0);
    if (mistake && mistake.loss.points >= MISTAKE_POINTS) announce(headline(mistake));
  });
}

/** A pick on the graph. */
export function goToMove(number: number): void {
  closeMistake();
  goTo(moveNodes.value[number]);
}

/** The mistake from which the user went on to try a move, for as long as the board stays off the main line. */
let leftMistake: number | undefined;

/** Goes back from a variation to the mistake that it began in. False if there is none. */
export function returnToMistake(): boolean {
  if (leftMistake === undefined) return false;
  showMistake(leftMistake);
  return true;
}

node.subscribe((at) => {
  leftMistake = branchPoint(at) === at ? undefined : (looking.peek()?.number ?? leftMistake);
  closeMistake();
});
opened.subscribe(() => {
  setListing("key");
});

/** Goes between the key mistakes and all of them. */
export function toggleListing(): void {
  setListing(listing.value === "key" ? "all" : "key");
}
