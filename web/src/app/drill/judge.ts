/** Judges a move against the best, by two searches of equal length: one after each. */

import type { Analysis, Engine, Player, Query } from "../../engine/types";
import { GRADE_STARTS, pointsBehind } from "../../record/loss";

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

/** For one position. It remembers its searches, so the best move's is made once. */
export class Judge {
  readonly #searched = new Map<string, Analysis>();

  constructor(
    private readonly position: Query,
    private readonly player: Player,
    private readonly best: string,
    private readonly visits: number,
  ) {}

  /** The best move's search can be made while the user is still thinking. */
  async prepare(engine: Pick<Engine, "analyze">, stop: AbortSignal): Promise<void> {
    await this.#after(this.best, engine, stop);
  }

  async judge(move: string, engine: Pick<Engine, "analyze">, stop: AbortSignal): Promise<Judgement> {
    const best = await this.#after(this.best, engine, stop);
    const tried = await this.#after(move, engine, stop);
    const points = Math.max(0, pointsBehind(this.player, best.rootInfo, tried.rootInfo));
    const answer = tried.moveInfos.find((info) => info.order === 0)?.pv ?? [];
    return { good: isGood(points), points, visits: this.visits, line: [move, ...answer] };
  }

  async #after(move: string, engine: Pick<Engine, "analyze">, stop: AbortSignal): Promise<Analysis> {
    if (!this.#searched.has(move)) {
      const moves = [...this.position.moves, [this.player, move] as const];
      for await (const reply of engine.analyze({ ...this.position, moves, maxVisits: this.visits }, { signal: stop })) {
        stop.throwIfAborted();
        if ("moveInfos" in reply) this.#searched.set(move, reply);
      }
    }
    const searched = this.#searched.get(move);
    if (!searched) throw new Error(`The search of ${move} gave no result.`);
    return searched;
  }
}
