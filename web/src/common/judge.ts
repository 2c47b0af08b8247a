/** Judges a move against the best, by two searches of equal length: one of each. */

import { askLoss } from "../engine/requests/loss";
import type { Analysis, Engine, Player, Query } from "../engine/types";
import { GRADE_STARTS } from "../record/loss";

/** A move is good if its dot would be green or light green. */
export function isGood(pointsLost: number): boolean {
  return pointsLost < GRADE_STARTS[1];
}

export interface Judgement {
  readonly good: boolean;
  /** Against the best move. */
  readonly points: number;
  /** Of each of the two searches. */
  readonly visits: number;
  /** The move, and how play goes on. */
  readonly line: readonly string[];
}

/** Judges moves in one position against the best. It remembers its searches, so the best move's is made once. */
export class Judge {
  readonly #searched = new Map<string, Analysis>();

  constructor(
    private readonly position: Query,
    private readonly player: Player,
    private readonly best: string,
    private readonly visits: number,
  ) {}

  /** Searches the best move alone. That can be done while the user is still thinking. */
  prepare(engine: Engine, stop: AbortSignal): Promise<Analysis> {
    const allowMoves = [{ player: this.player, moves: [this.best], untilDepth: 1 }];
    return this.#search({ ...this.position, allowMoves }, engine, stop);
  }

  async judge(move: string, engine: Engine, stop: AbortSignal): Promise<Judgement> {
    const withBest = await this.prepare(engine, stop);
    const moves = [...this.position.moves, [this.player, move] as const];
    const after = await this.#search({ ...this.position, moves }, engine, stop);
    const { points } = await askLoss(engine, withBest, move, after);
    stop.throwIfAborted();
    const answer = after.moveInfos.find((info) => info.order === 0)?.pv ?? [];
    return { good: isGood(points), points, visits: this.visits, line: [move, ...answer] };
  }

  async #search(query: Query, engine: Engine, stop: AbortSignal): Promise<Analysis> {
    const key = JSON.stringify(query);
    if (!this.#searched.has(key)) {
      for await (const reply of engine.analyze({ ...query, maxVisits: this.visits }, { signal: stop })) {
        stop.throwIfAborted();
        if ("moveInfos" in reply) this.#searched.set(key, reply);
      }
    }
    const searched = this.#searched.get(key);
    if (!searched) throw new Error("The search gave no result.");
    return searched;
  }
}
