/** The mistake that is open, and how far one of its two lines has been played out. */

import { batch, computed, effect, signal } from "@preact/signals";
import { askWhy } from "../../engine/requests/loss";
import { queryAt } from "../../record/query";
import { branchPoint } from "../../record/tree";
import { analysis } from "../analysis/ponder";
import { launch, working } from "../state/analysis";
import { announce, say } from "../state/notices";
import { game, goTo, node, position, step } from "../state/study";
import { terms } from "../state/terms";
import { revealBoard } from "../state/view";
import { explain, headline } from "./explain";
import { findings, isMistake, type Mistake, mistakeAt, moveNodes, nodeBefore, numberOf } from "./findings";
import { holdList, latestList, refreshList } from "./list";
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
/** The open mistake as its card tells it. */
const told = signal<Mistake | undefined>(undefined);

/** It is open only while the record stands just before it. */
export const openMistake = computed(() => {
  const mistake = told.value;
  return mistake && findings.value && nodeBefore(mistake.number) === node.value ? mistake : undefined;
});

/** What the review says of the open mistake by now. */
const latest = computed(() => looking.value && findings.value && mistakeAt(findings.value, looking.value.number));

/** Whether a closer look has overturned the open card, which waits for the reader before it changes. */
export const isRevised = computed(() => !!told.value && !!latest.value && !isSameLesson(told.value, latest.value));

function isSameLesson(one: Mistake, other: Mistake): boolean {
  return one.loss.best === other.loss.best && isMistake(one) === isMistake(other);
}

// The figures follow the review. An explanation stays, even if the mistake is no longer a key one.
latest.subscribe((now) => {
  const before = told.peek();
  if (now && before?.number === now.number && isSameLesson(before, now)) told.value = { ...before, ...now };
});

/** Asks the engine to explain an open mistake that the findings do not. Returns what stops that. */
export function explainOnOpening(): () => void {
  const unexplained = computed(() => {
    const mistake = openMistake.value;
    return mistake && !mistake.theme && mistake.loss.best !== mistake.move && `${mistake.number} ${mistake.loss.best}`;
  });
  return effect(() => {
    const [engine, rules, mistake] = [working.value, terms.value, unexplained.value && told.peek()];
    if (!engine || !rules || !mistake) return undefined;
    const before = queryAt(game.peek(), node.peek(), rules);
    return launch(async (stop) => {
      const explanation = await askWhy(engine, before, mistake.loss.best, mistake.move, stop);
      if (!stop.aborted) told.value = { ...(told.peek() ?? mistake), ...explanation };
    });
  });
}

export const shownLine = computed(() => {
  const { line = "played", depth = 0, held } = looking.value ?? {};
  return { name: line, depth, moves: held ?? (openMistake.value ? movesOf(openMistake.value, line) : []) };
});

/** Until a mistake has been explained, the game's next moves and the ponder's variation stand in. */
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

/** Opens the mistake at a move, as the review sees it now. */
export function showMistake(number: number): void {
  goTo(nodeBefore(number));
  batch(() => {
    told.value = findings.value && mistakeAt(findings.value, number);
    looking.value = { number, line: "played", depth: 0 };
  });
  const mistake = openMistake.value;
  if (mistake) announce([headline(mistake), ...explain(mistake, findings.value?.losingMove)].join(" "));
  revealBoard();
}

/** Closes the open mistake. */
export function closeMistake(): void {
  batch(() => {
    looking.value = told.value = undefined;
  });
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
    ? latestList.value.find(({ number }) => number > here)
    : latestList.value.findLast(({ number }) => number < here);
}

export const hasNeighbour = { previous: computed(() => !!neighbour(-1)), next: computed(() => !!neighbour(1)) };

/** Opens the next mistake, or the one before. */
export function goToMistake(direction: 1 | -1): void {
  const target = neighbour(direction);
  if (target) showMistake(target.number);
  else say(reviewFinished.value ? words.noneFurther : words.noneYet);
  refreshList();
}

/** Tells screen readers of a mistake when the user steps onto it. Returns what stops that. */
export function announceMistakes(): () => void {
  return node.subscribe((at) => {
    const mistake = findings.value && mistakeAt(findings.value, numberOf(at) ?? 0);
    if (mistake && isMistake(mistake)) announce(headline(mistake));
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
computed(() => !!openMistake.value).subscribe((isOpen) => holdList("open", isOpen));
