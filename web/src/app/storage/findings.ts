/** A review's findings as they are stored. */

import type { Findings } from "../../engine/review-types";
import { isObject } from "./formats";

type Check = (value: unknown) => boolean;

const number: Check = (value) => Number.isFinite(value);
const string: Check = (value) => typeof value === "string";
const oneOf =
  (...allowed: unknown[]): Check =>
  (value) =>
    allowed.includes(value);
const nullOr =
  (check: Check): Check =>
  (value) =>
    value === null || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shaped =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const color = oneOf("B", "W");
const loss = shaped({ points: number, winrate: number, error: number, visits: number, best: string });
const tally = shaped({ moves: number, pointsLost: number, mistakes: number });
const summary = shaped({ opening: tally, middle: tally, endgame: tally, total: tally });
const group = shaped({ color, stones: listOf(string), before: string, after: string });

const isFindings = shaped({
  version: oneOf(1),
  model: string,
  visitsPerMove: number,
  progress: number,
  warnings: listOf(shaped({ message: string })),
  turns: listOf(nullOr(shaped({ blackLead: number, blackWinrate: number }))),
  moves: listOf(shaped({ color, move: string, loss: nullOr(loss) })),
  keyMistakes: listOf(
    shaped({
      number,
      color,
      move: string,
      loss,
      betterLine: listOf(string),
      punishment: listOf(string),
      theme: string,
      repeats: listOf(number),
      human: nullOr(shaped({ rank: string })),
      ownership: nullOr(
        shaped({ area: nullOr(string), points: number, vertices: listOf(string), groups: listOf(group) }),
      ),
    }),
  ),
  players: shaped({ B: summary, W: summary }),
});

/** Findings come back from storage and from imported files. Damaged ones count as none, and are made again. */
export function readFindings(stored: unknown): Findings | undefined {
  return isFindings(stored) ? (stored as Findings) : undefined;
}

/** Of two stored reviews of one game, the one that has got further. In doubt it is `ours`. */
export function betterReview(ours: unknown, theirs: unknown): unknown {
  const [mine, other] = [readFindings(ours), readFindings(theirs)];
  if (!mine || !other) return other ?? ours ?? theirs;
  const seen = ({ turns }: Findings) => turns.filter(Boolean).length;
  // The visits of different networks cannot be compared, and a deeper look is not done though it knows more.
  const finish = other.model === mine.model ? 0 : Number(other.done) - Number(mine.done);
  const lead =
    seen(other) - seen(mine) || finish || other.visits - mine.visits || Number(other.done) - Number(mine.done);
  return lead > 0 ? theirs : ours;
}
