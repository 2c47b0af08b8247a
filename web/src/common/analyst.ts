/** Analysing a game's positions, and remembering the results. */

import { signal } from "@preact/signals";
import { askLoss, type MeasuredLoss } from "../engine/requests/loss";
import type { Terms } from "../engine/requests/terms";
import type { Analysis, Engine, Query } from "../engine/types";
import type { Game } from "../record/game";
import { toGtp } from "../record/points";
import { playAt } from "../record/position";
import { queryAt } from "../record/query";
import type { GameNode } from "../record/tree";

/** What every engine that feeds a view is started with. */
export const CONFIG = { reportAnalysisWinratesAs: "BLACK", maxBoardSizeForNNBuffer: 50 };

/** By how much "Think longer" multiplies the visits. */
export const LONGER_FACTOR = 4;
/** The least wait for an opponent's move. An answer that comes at once is easy to miss. */
export const COURTESY_MILLISECONDS = 300;

const REPORT_SECONDS = 0.3;
/** On a slow device the clock ends a ponder before its visits do. */
const SECONDS_PER_VISIT = 0.06;
const LEAST_SECONDS = 5;

interface Listener {
  onWarning(warning: string): void;
  onReply(): void;
}

/**
 * What one engine has found out about the positions of one game, under one set of terms.
 *
 * A reply is filed under the node that it was asked for, and views look up the node that they show. So a late reply
 * cannot paint another position, and changing the engine, game, terms or `extras` means starting a new analyst.
 */
export class Analyst {
  readonly #findings = new Map<GameNode, Analysis>();
  /** The highest visit limit to which each node's ponder has run to the end. */
  readonly #pondered = new Map<GameNode, number>();
  readonly #losses = new Map<GameNode, MeasuredLoss>();
  readonly #revision = signal(0);

  constructor(
    private readonly engine: Engine,
    private readonly game: Game,
    private readonly terms: Terms,
    private readonly listener: Listener,
    private readonly extras: Partial<Query> = {},
  ) {}

  /** The deepest analysis so far, from Black's side. Like `isPondered`, it tells signals when it changes. */
  at(node: GameNode): Analysis | undefined {
    this.#revision.value;
    return this.#findings.get(node);
  }

  /** What the move that led to a node cost, once the positions on both sides of it have been looked at. */
  lossAt(node: GameNode): MeasuredLoss | undefined {
    this.#revision.value;
    return this.#losses.get(node);
  }

  isPondered(node: GameNode, visits: number): boolean {
    this.#revision.value;
    return (this.#pondered.get(node) ?? 0) >= visits;
  }

  /** Searches one position, with ownership, policy and reports along the way. */
  async ponder(node: GameNode, visits: number, stop: AbortSignal): Promise<void> {
    if (this.isPondered(node, visits)) return;
    const query: Query = {
      ...queryAt(this.game, node, this.terms),
      ...this.extras,
      maxVisits: visits,
      overrideSettings: {
        ...this.extras.overrideSettings,
        maxTime: Math.max(LEAST_SECONDS, visits * SECONDS_PER_VISIT),
      },
      includeOwnership: true,
      includePolicy: true,
      firstReportDuringSearchAfter: REPORT_SECONDS / 6,
      reportDuringSearchEvery: REPORT_SECONDS,
      priority: 1,
    };
    for await (const reply of this.engine.analyze(query, { signal: stop })) {
      // A search that was stopped may still send a last reply, which must not count as having finished.
      stop.throwIfAborted();
      if ("warning" in reply) this.listener.onWarning(reply.warning);
      if (!("moveInfos" in reply)) continue;
      if (reply.rootInfo.visits >= (this.#findings.get(node)?.rootInfo.visits ?? 0)) this.#findings.set(node, reply);
      if (!reply.isDuringSearch) this.#pondered.set(node, visits);
      this.#revision.value++;
      this.listener.onReply();
      // An engine that fails says so in the search itself.
      for (const moved of [node, ...node.children]) this.#judge(moved).catch(() => {});
    }
  }

  async #judge(node: GameNode): Promise<void> {
    const play = playAt(node, this.game.size);
    const [before, after] = [node.parent && this.#findings.get(node.parent), this.#findings.get(node)];
    if (!play || !before?.moveInfos.length || !after || before.rootInfo.currentPlayer !== play.player) return;
    this.#losses.set(node, await askLoss(this.engine, before, toGtp(play.place, this.game.size), after));
    this.#revision.value++;
  }
}
