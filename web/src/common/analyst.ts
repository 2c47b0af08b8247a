/** Analysing a game's positions, and remembering the results. */

import { signal } from "@preact/signals";
import { analyzeWith } from "../engine/requests/analysis";
import { askLoss, type MeasuredLoss } from "../engine/requests/loss";
import { analysisNet } from "../engine/requests/networks";
import type { Terms } from "../engine/requests/terms";
import type { Analysis, Engine, EngineInfo, Query } from "../engine/types";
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
/** The engine's own network gets this many visits, to show something while a stronger one sets out. */
const FIRST_ANSWER_VISITS = 16;
/** A stronger network's search is shown once it has this many visits, or has ended. */
const SHOWN_FROM_VISITS = 6;

/** The name of the stronger network that is open, if one is. A position is pondered again when it changes. */
export function openNet(info: EngineInfo | undefined): string | undefined {
  return info?.stronger?.state === "ready" ? info.stronger.net : undefined;
}

/**
 * What one engine has found out about the positions of one game, under one set of terms.
 *
 * A reply is filed under the node that it was asked for, and views look up the node that they show. So a late reply
 * cannot paint another position, and changing the engine, game, terms or `extras` means starting a new analyst.
 */
export class Analyst {
  /** For each network, the weakest first, by its name. The engine's own has none. */
  readonly #findings = new Map<string | undefined, Map<GameNode, Analysis>>([[undefined, new Map()]]);
  /** The highest visit limit to which each node's ponder has run to the end, and the stronger network then open. */
  readonly #pondered = new Map<GameNode, { visits: number; open: string | undefined }>();
  readonly #losses = new Map<GameNode, MeasuredLoss>();
  readonly #revision = signal(0);

  constructor(
    private readonly engine: Engine,
    private readonly game: Game,
    private readonly terms: Terms,
    private readonly onWarning: (warning: string) => void,
    private readonly extras: Partial<Query> = {},
  ) {}

  /** The deepest analysis by the strongest network so far, from Black's side. Like `isPondered`, it tells signals when it changes. */
  at(node: GameNode): Analysis | undefined {
    this.#revision.value;
    return [...this.#findings.values()].findLast((found) => found.has(node))?.get(node);
  }

  /** What the move that led to a node cost, once the positions on both sides of it have been looked at. */
  lossAt(node: GameNode): MeasuredLoss | undefined {
    this.#revision.value;
    return this.#losses.get(node);
  }

  isPondered(node: GameNode, visits: number): boolean {
    this.#revision.value;
    const done = this.#pondered.get(node);
    return !!done && done.visits >= visits && done.open === openNet(this.engine.info);
  }

  /**
   * Searches one position, with ownership, policy and reports along the way.
   *
   * The engine's own network answers first, and a stronger one then takes over. With `fetch`, one is sent for.
   */
  async ponder(node: GameNode, visits: number, stop: AbortSignal, fetch = true): Promise<void> {
    if (this.isPondered(node, visits)) return;
    const { width, height } = this.game.size;
    const [open, seconds] = [openNet(this.engine.info), visits * SECONDS_PER_VISIT];
    const searchOwn = (most: number) => this.#search(undefined, node, most, Math.max(LEAST_SECONDS, seconds), stop);
    const net = open && (await analysisNet(this.engine, width * height, fetch));
    if (net) {
      if (!this.at(node)) await searchOwn(Math.min(visits, FIRST_ANSWER_VISITS));
      // The engine's info says why a stronger network has failed.
      await this.#search(net, node, visits, seconds, stop).catch(() => searchOwn(visits));
    } else {
      await searchOwn(visits);
      // Only now, since reading a network would hold up the first answer.
      if (fetch && !open) await analysisNet(this.engine, width * height, true);
    }
    this.#pondered.set(node, { visits, open });
    this.#revision.value++;
  }

  async #search(net: string | undefined, node: GameNode, visits: number, seconds: number, stop: AbortSignal) {
    const query: Query = {
      ...queryAt(this.game, node, this.terms),
      ...this.extras,
      maxVisits: visits,
      overrideSettings: { ...this.extras.overrideSettings, maxTime: seconds },
      includeOwnership: true,
      includePolicy: true,
      firstReportDuringSearchAfter: REPORT_SECONDS / 6,
      reportDuringSearchEvery: REPORT_SECONDS,
      priority: 1,
    };
    const found = this.#findings.get(net) ?? new Map<GameNode, Analysis>();
    this.#findings.set(net, found);
    const replies = net ? analyzeWith(this.engine, net, query, stop) : this.engine.analyze(query, { signal: stop });
    for await (const reply of replies) {
      // A search that was stopped may still send a last reply, which must not count as having finished.
      stop.throwIfAborted();
      if ("warning" in reply) this.onWarning(reply.warning);
      if (!("moveInfos" in reply)) continue;
      const least = Math.max(
        found.get(node)?.rootInfo.visits ?? 0,
        net && reply.isDuringSearch ? SHOWN_FROM_VISITS : 0,
      );
      if (reply.rootInfo.visits >= least) found.set(node, reply);
      this.#revision.value++;
      // An engine that fails says so in the search itself.
      for (const moved of [node, ...node.children]) this.#judge(moved).catch(() => {});
    }
  }

  /** Both sides of a move come from one network: the strongest that has seen both. */
  async #judge(node: GameNode): Promise<void> {
    const [play, { parent }] = [playAt(node, this.game.size), node];
    if (!play || !parent) return;
    const found = [...this.#findings.values()].findLast((each) => each.has(parent) && each.has(node));
    const [before, after] = [found?.get(parent), found?.get(node)];
    if (!before?.moveInfos.length || !after || before.rootInfo.currentPlayer !== play.player) return;
    this.#losses.set(node, await askLoss(this.engine, before, toGtp(play.place, this.game.size), after));
    this.#revision.value++;
  }
}
