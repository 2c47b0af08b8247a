import { signal } from "@preact/signals";
import type { Analysis, Engine, Query } from "../engine/types";
import type { Game } from "../record/game";
import { type Run, runsOf } from "../record/query";
import type { Terms } from "../record/terms";
import { type GameNode, pathTo } from "../record/tree";

const REPORT_SECONDS = 0.3;
/** On a slow device the clock ends a ponder before its visits do. */
const PONDER_SECONDS_PER_VISIT = 0.06;

/**
 * What one engine has found out about one game under one set of terms.
 *
 * A reply is filed under the node that it was asked for, and views look up the node that they show. So a late reply
 * cannot paint another position, and changing the engine, game or terms means starting a new analyst.
 */
export class Analyst {
  readonly #findings = new Map<GameNode, Analysis>();
  /** The highest visit limit to which each node's review, and its ponder, has run to the end. */
  readonly #reviewed = new Map<GameNode, number>();
  readonly #pondered = new Map<GameNode, number>();
  readonly #revision = signal(0);

  constructor(
    private readonly engine: Pick<Engine, "analyze">,
    private readonly game: Game,
    private readonly terms: Terms,
    private readonly onWarning: (warning: string) => void,
  ) {}

  /** The deepest analysis so far, from Black's side. Like the next two, it tells signals when it changes. */
  at(node: GameNode): Analysis | undefined {
    return this.#watched(this.#findings).get(node);
  }

  isReviewed(node: GameNode, visits: number): boolean {
    return Math.max(this.#watched(this.#reviewed).get(node) ?? 0, this.at(node)?.rootInfo.visits ?? 0) >= visits;
  }

  isPondered(node: GameNode, visits: number): boolean {
    return (this.#watched(this.#pondered).get(node) ?? 0) >= visits;
  }

  /** Searches one position, with ownership, policy and reports along the way. */
  async ponder(node: GameNode, visits: number, stop: AbortSignal): Promise<void> {
    const run = runsOf(this.game, pathTo(node), this.terms).at(-1);
    if (!run || this.isPondered(node, visits)) return;
    const settings = {
      maxVisits: visits,
      overrideSettings: { maxTime: visits * PONDER_SECONDS_PER_VISIT },
      includeOwnership: true,
      includePolicy: true,
      reportDuringSearchEvery: REPORT_SECONDS,
      priority: 1,
    };
    await this.#ask(run, settings, this.#pondered, stop);
  }

  /** Looks briefly at each position of a line that has not had that many visits. */
  async review(line: readonly GameNode[], visits: number, stop: AbortSignal): Promise<void> {
    for (const run of runsOf(this.game, line, this.terms)) {
      const analyzeTurns = run.turns.flatMap((nodes, turn) =>
        nodes.every((node) => this.isReviewed(node, visits)) ? [] : [turn],
      );
      if (analyzeTurns.length)
        await this.#ask(run, { analyzeTurns, maxVisits: visits, priority: -1 }, this.#reviewed, stop);
    }
  }

  async #ask(
    run: Run,
    settings: Partial<Query> & { maxVisits: number },
    finished: Map<GameNode, number>,
    stop: AbortSignal,
  ) {
    for await (const reply of this.engine.analyze({ ...run.query, ...settings }, { signal: stop })) {
      // A search that was stopped may still send a last reply, which must not count as having finished.
      stop.throwIfAborted();
      if ("warning" in reply) this.onWarning(reply.warning);
      if (!("moveInfos" in reply)) continue;
      for (const node of run.turns[reply.turnNumber] ?? []) {
        this.#findings.set(node, deeper(this.#findings.get(node), reply));
        if (!reply.isDuringSearch) finished.set(node, settings.maxVisits);
      }
      this.#revision.value++;
    }
  }

  #watched<T>(value: T): T {
    this.#revision.value;
    return value;
  }
}

/** The search with more visits wins, but the other's ownership and policy stay if it has none of its own. */
function deeper(known: Analysis | undefined, reply: Analysis): Analysis {
  return known && known.rootInfo.visits > reply.rootInfo.visits ? { ...reply, ...known } : { ...known, ...reply };
}
