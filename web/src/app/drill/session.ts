/** A round of the drill: its positions, the one that is being asked, and the answer to it. */

import { batch, computed, effect, untracked } from "@preact/signals";
import { type Weighing, weigh } from "../../engine/requests/loss";
import { GRADE_STARTS } from "../../record/loss";
import { type Place, toGtp } from "../../record/points";
import { queryAt } from "../../record/query";
import { findings, type Mistake, mistakeAt, mistakesOf, nodeBefore } from "../review/findings";
import { reviewFinished, startReviewing } from "../review/run";
import { launch, resumeEngine, together, working } from "../state/analysis";
import { engine, loading } from "../state/engine";
import { refuses } from "../state/moves";
import { state } from "../state/state";
import { changeWork, drill, game, goTo, mainLineKey, opened } from "../state/study";
import { terms } from "../state/terms";
import { revealBoard } from "../state/view";
import { afterAnswer, dueMoves, readSchedule } from "../storage/schedule";
import { scheduleOfMistakes } from "./repetition";
import { clearRequest, type DrillRequest, request } from "./request";

const LONGEST_LINE = 6;

interface Round {
  /** A missed position is added once more at the end. */
  readonly queue: readonly Mistake[];
  readonly index: number;
  /** For each position of the queue that has been answered: whether at the first try, with no help. */
  readonly results: readonly boolean[];
}

export interface Answer extends Omit<Weighing, "bestLine"> {
  readonly good: boolean;
  /** The move that it was weighed against. */
  readonly best: string;
  /** Whose move it is: the user's own, which may be the game's or the engine's too, or the one that was revealed. */
  readonly kind: "tried" | "repeated" | "best" | "revealed";
}

const [round, setRound] = state<Round | undefined>(undefined);
export const problem = computed(() => round.value?.queue[round.value.index]);
/** The move that waits for the engine's judgement. */
const [tried, setTried] = state<string | undefined>(undefined);
const [answer, setAnswer] = state<Answer | undefined>(undefined);
const [depth, setDepth] = state(0);
const [hinted, setHinted] = state(false);

export { answer, depth, hinted, round, tried };

export const schedule = computed(() => scheduleOfMistakes(drill.value, findings.value));

/** The position that is being asked, and the review's move in it. */
const question = computed(() => {
  const asked = problem.value;
  const before = asked && nodeBefore(asked.number);
  if (!before || !terms.value) return undefined;
  return { game: queryAt(game.value, before, terms.value), rival: asked.loss.best, checked: asked.loss.checked };
});
/** The engine's weighing of the best move, which it makes while the user thinks. */
const [prepared, setPrepared] = state<Weighing | undefined>(undefined);

/** The best move and its line: the review's, until the engine has checked it. */
export const bestLine = computed(() => {
  const asked = problem.value;
  const reviewed = asked ? (asked.betterLine ?? [asked.loss.best]) : [];
  const checked = prepared.value?.bestLine;
  return checked && (checked[0] !== reviewed[0] || checked.length > reviewed.length) ? checked : reviewed;
});

/** A move is good if its dot would be green or light green. */
function isGood(pointsLost: number): boolean {
  return pointsLost < GRADE_STARTS[1];
}

/** The mistakes that a request's round would ask about. */
export function problemsFor(asked: DrillRequest): Mistake[] {
  const found = findings.value;
  if (!found) return [];
  const at = (number: number) => mistakeAt(found, number) ?? [];
  const first = asked === "due" || !asked.first ? [] : [asked.first].flatMap(at);
  const rest =
    asked === "due"
      ? dueMoves(schedule.value, Date.now()).flatMap(at)
      : mistakesOf(found, "key").filter(({ color, number }) => color === asked.player && number !== asked.first);
  return [...first, ...rest];
}

/** Begins a round at its first position. */
export function startRound(asked: DrillRequest): void {
  const queue = problemsFor(asked);
  show(queue.length ? { queue, index: 0, results: [] } : undefined);
}

/** Leaves the round. */
export function endRound(): void {
  show(undefined);
}

/** Goes on to the round's next position. */
export function nextProblem(): void {
  if (round.value && answer.value) show({ ...round.value, index: round.value.index + 1 });
}

function show(next: Round | undefined): void {
  batch(() => {
    setRound(next);
    setHinted(false);
    setPrepared(undefined);
    tryAgain();
    revealBoard();
    if (problem.value) goTo(nodeBefore(problem.value.number));
  });
}

/** Takes the answer back, for another try. */
export function tryAgain(): void {
  setTried(undefined);
  setAnswer(undefined);
}

/** Plays the user's answer, to be judged. */
export function attempt(place: Place): void {
  const asked = problem.value;
  if (!asked || tried.value || answer.value || refuses(place, asked.color)) return;
  const move = toGtp(place, game.value.size);
  // The review has already found the game's move wanting. Any other is weighed, its own choice too.
  if (move === asked.move && !isGood(asked.loss.points)) {
    settle({ ...asked.loss, kind: "repeated", good: false, line: [move, ...(asked.punishment ?? [])] });
  } else if (move === asked.loss.best && !engine.value && !loading.value) {
    // With no engine to ask, the review's word is all that there is.
    settle(answerOf({ points: 0, visits: asked.loss.visits, line: bestLine.value, bestLine: bestLine.value }));
  } else {
    setTried(move);
    resumeEngine();
  }
}

/** Gives up, and shows the better move. */
export function reveal(): void {
  const [line, { visits = 0, checked } = {}] = [bestLine.value, prepared.value ?? problem.value?.loss];
  if (line[0]) settle({ kind: "revealed", good: true, points: 0, visits, checked, line, best: line[0] });
}

/** Shows a hint. It counts as a miss at once, or a reload would make it free. */
export function hint(): void {
  setHinted(true);
  record(false);
}

function answerOf({ bestLine: [best = ""], ...weighed }: Weighing): Answer {
  return { ...weighed, kind: weighed.line[0] === best ? "best" : "tried", good: isGood(weighed.points), best };
}

function settle(given: Answer): void {
  const line = given.line.slice(0, LONGEST_LINE);
  batch(() => {
    setTried(undefined);
    setAnswer({ ...given, line });
    setDepth(given.good && given.kind !== "revealed" ? 1 : line.length);
    record(given.good && given.kind !== "revealed");
  });
}

/** Only the first answer to a position counts. */
function record(right: boolean): void {
  const [now, asked] = [round.value, problem.value];
  if (!now || !asked || now.results.length > now.index) return;
  const comesBack = !right && now.queue.indexOf(asked) === now.index;
  setRound({ ...now, results: [...now.results, right], queue: comesBack ? [...now.queue, asked] : now.queue });
  changeWork({ drill: afterAnswer(readSchedule(drill.value), asked.number, right, Date.now()) });
}

/** Steps through the line that follows the answer. */
export function stepAnswer(steps: number): void {
  setDepth(Math.max(0, Math.min(depth.value + steps, answer.value?.line.length ?? 0)));
}

const isBetweenRounds = computed(() => !round.value);

/**
 * Runs the drill. Returns what stops it. A round goes on where it was left, unless another is asked for. Between rounds
 * the review runs.
 */
export function startDrilling(): () => void {
  if (problem.value) goTo(nodeBefore(problem.value.number));
  return together(
    effect(() => {
      const asked = request.value;
      if (!asked || (asked === "due" && !reviewFinished.value && problemsFor(asked).length === 0)) return;
      clearRequest();
      untracked(() => startRound(asked));
    }),
    effect(() => (isBetweenRounds.value ? untracked(startReviewing) : undefined)),
    () => {
      clearRequest();
    },
    effect(() => {
      const [judge, asked, move] = [working.value, question.value, tried.value];
      if (!judge || !asked) return undefined;
      return launch(async (stop) => {
        const weighing = await weigh(judge, { ...asked, move: move ?? null }, stop);
        setPrepared(weighing);
        if (move) settle(answerOf(weighing));
      });
    }),
  );
}

/** Another game, or an edit of this one's moves, makes the round's positions void. */
computed(() => `${opened.value} ${mainLineKey.value}`).subscribe(() => round.peek() && endRound());
