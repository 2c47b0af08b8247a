/** A round of the drill: its positions, the one that is being asked, and the answer to it. */

import { batch, computed, effect, untracked } from "@preact/signals";
import { isGood, Judge, type Judgement } from "../../common/judge";
import { type Place, toGtp } from "../../record/points";
import { queryAt } from "../../record/query";
import { findings, type Mistake, mistakeAt, mistakesOf, nodeBefore } from "../review/findings";
import { reviewFinished, startReviewing } from "../review/run";
import { launch, noteReply, resumeEngine, together, working } from "../state/analysis";
import { refuses } from "../state/moves";
import { state } from "../state/state";
import { changeWork, drill, game, goTo, mainLineKey, opened } from "../state/study";
import { terms } from "../state/terms";
import { revealBoard } from "../state/view";
import { afterAnswer, dueMoves, readSchedule } from "../storage/schedule";
import { scheduleOfMistakes } from "./repetition";
import { clearRequest, type DrillRequest, request } from "./request";

/** Each search lasts about this long at the speed of the review, within these bounds. */
const SEARCH = { seconds: 2.5, fewestVisits: 32, mostVisits: 400 };
const LONGEST_LINE = 6;

interface Round {
  /** A missed position is added once more at the end. */
  readonly queue: readonly Mistake[];
  readonly index: number;
  /** For each position of the queue that has been answered: whether at the first try, with no help. */
  readonly results: readonly boolean[];
}

export interface Answer extends Judgement {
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

const judge = computed(() => {
  const [asked, found] = [problem.value, findings.peek()];
  const before = asked && nodeBefore(asked.number);
  if (!before || !found || !terms.value) return undefined;
  const affordable = Math.round((SEARCH.seconds * found.visits) / found.seconds) || 0;
  const visits = Math.max(SEARCH.fewestVisits, Math.min(SEARCH.mostVisits, affordable));
  return new Judge(queryAt(game.value, before, terms.value), asked.color, asked.loss.best, visits);
});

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
  // The review has already compared these two moves, and more deeply than there is time for now.
  if (move === asked.loss.best) settle(bestAnswer(asked, "best"));
  else if (move === asked.move)
    settle({
      ...asked.loss,
      kind: "repeated",
      good: isGood(asked.loss.points),
      line: [move, ...(asked.punishment ?? [])],
    });
  else {
    setTried(move);
    resumeEngine();
  }
}

/** Gives up, and shows the better move. */
export function reveal(): void {
  if (problem.value) settle(bestAnswer(problem.value, "revealed"));
}

/** Shows a hint. It counts as a miss at once, or a reload would make it free. */
export function hint(): void {
  setHinted(true);
  record(false);
}

function bestAnswer({ loss, betterLine }: Mistake, kind: "best" | "revealed"): Answer {
  return { kind, good: true, points: 0, visits: loss.visits, line: betterLine ?? [loss.best] };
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
      const [engine, judging, move] = [working.value, judge.value, tried.value];
      if (!engine || !judging) return undefined;
      return launch(async (stop) => {
        if (move) settle({ ...(await judging.judge(move, engine, stop)), kind: "tried" });
        else await judging.prepare(engine, stop);
        noteReply();
      });
    }),
  );
}

/** Another game, or an edit of this one's moves, makes the round's positions void. */
computed(() => `${opened.value} ${mainLineKey.value}`).subscribe(() => round.peek() && endRound());
