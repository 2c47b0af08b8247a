/** A game against a person: pyengine/play/table.py rules, moves and counts. Points are numbers from the top left. */

import type { Engine, Player, Query } from "../types";
import { PythonRequest } from "./request";
import { workerOf } from "./workers";

export const LEVELS = 6;

/** A level from 1, or with a human-style network a rank such as "5k". */
export type Strength = number | string;

export interface Share {
  readonly territory: readonly number[];
  /** Living stones count under area scoring, and prisoners under territory scoring. */
  readonly stones: number;
  readonly prisoners: number;
  /** The group tax, as a negative number. */
  readonly tax: number;
  readonly button: number;
  /** White's compensation for the handicap stones. */
  readonly handicap: number;
  readonly komi: number;
  readonly total: number;
}

export interface Count {
  readonly dead: readonly number[];
  readonly shares: Readonly<Record<Player, Share>>;
  /** As SGF writes it. */
  readonly result: string;
}

/** The game starts at the problem. The region is given by two corners, and the author's solution may be empty. */
interface Problem {
  readonly region: readonly [number, number];
  readonly solution: readonly string[];
}

export type Verdict = "on-track" | "solved" | "only-ko" | "failed" | "unsure";

interface Questions {
  handicap: [{ stones: number }, number[]];
  /** A game is void after a long cycle, under rules without superko. */
  ruling: [object, { legal: number[]; isVoid: boolean }];
  /** A GTP vertex, "pass" or "resign". */
  move: [{ strength: Strength; seconds?: number | undefined }, string];
  /** Without `dead`, the network judges the stones. `toggle` changes the status of the chain on that point. */
  count: [{ dead?: readonly number[] | undefined; toggle?: number | undefined }, Count];
  /** On the solver's last move. The reply is a vertex or "pass". */
  verdict: [Problem, { verdict: Verdict; ko: boolean; reply: string }];
  /** The solver's best move, or "pass" if none is seen to work. */
  hint: [Problem, string];
}

const PLAY = new PythonRequest<{ ask: keyof Questions; game: Query }, unknown>("play");

/** Asks about a game, which is sent whole each time. */
export async function ask<Topic extends keyof Questions>(
  engine: Engine,
  topic: Topic,
  game: Query,
  details: Questions[Topic][0],
  signal?: AbortSignal,
): Promise<Questions[Topic][1]> {
  const answer = await PLAY.call(workerOf(engine), { ask: topic, game, ...details }, { signal });
  signal?.throwIfAborted();
  return answer as Questions[Topic][1];
}
