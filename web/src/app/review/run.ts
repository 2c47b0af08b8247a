/** Has the engine review the open game, to a first budget and then to any that the user asks for. */

import { computed, effect, signal } from "@preact/signals";
import { kindOf } from "../../engine/errors";
import type { Engine } from "../../engine/types";
import type { GameNode } from "../../record/tree";
import { analysis, ponderFinished } from "../analysis/ponder";
import { addWarning, hidden, launch, noteReply, resumeEngine, working } from "../state/analysis";
import { announce } from "../state/notices";
import { changeWork, game, gameId, mainLine, mainLineKey, opened, sgf } from "../state/study";
import { terms } from "../state/terms";
import { type Budget, deeperBudget, isComplete, nextBudget } from "./budget";
import { findings, moveNodes } from "./findings";
import { words } from "./text";

const LONGEST_HEAD_START_MILLISECONDS = 2000;
/** The page shows what was assumed beside the players, and offers human-style figures only where it can. */
const UNASKED = ["rules-assumed", "komi-assumed", "no-human-network", "no-rank"];

const deeper = signal<Budget | undefined>(undefined);

/** Whether the findings were made under another reading of the record, as an earlier release's may have been. */
const isOutdated = computed(() => {
  const [found, now] = [findings.value, terms.value];
  if (!found || !now) return false;
  if (found.komi !== now.komi) return true;
  const isEditedInMidGame = (at: GameNode) => {
    const { edited, moveNumber } = game.value.positionAt(at);
    return edited && moveNumber > 0;
  };
  return found.handicap === undefined && (now.handicapMoves > 0 || mainLine.value.some(isEditedInMidGame));
});

/** Its budget is spent, and it covers every move. */
export const reviewFinished = computed(() => {
  const moves = moveNodes.value.length - 1;
  return moves === 0 || (!deeper.value && !isOutdated.value && isComplete(findings.value, moves));
});

/** Gives the review a larger budget. */
export function lookDeeper(): void {
  deeper.value = deeperBudget(findings.value);
  resumeEngine();
}

/** The position on the board gets its first answer before the review fills the engine's queue. */
async function giveHeadStart(): Promise<void> {
  let stopWatching = () => {};
  await new Promise<void>((resolve) => {
    setTimeout(resolve, LONGEST_HEAD_START_MILLISECONDS);
    stopWatching = effect(() => {
      if (analysis.value?.moveInfos.length || ponderFinished.value || hidden.value) resolve();
    });
  });
  stopWatching();
}

/** Reviews the open game. Returns what stops it. The findings so far stay, and the next start goes on from them. */
export function startReviewing(): () => void {
  return effect(() => {
    const [engine, asked] = [working.value, deeper.value];
    opened.value;
    mainLineKey.value;
    if (!engine || !gameId.value || reviewFinished.value) return undefined;
    return launch(async (stop) => {
      await giveHeadStart();
      await spend(engine, asked ?? nextBudget(findings.value), stop).catch((error) => {
        // Only the engine can tell whether stored findings can be resumed. If they cannot, they are made again.
        if (stop.aborted || kindOf(error) !== "damaged-findings") throw error;
        changeWork({ review: undefined });
        return spend(engine, asked ?? nextBudget(undefined), stop);
      });
      // On a slow device the time can run out before every position has been seen.
      if (!reviewFinished.value) await spend(engine, nextBudget(findings.value), stop);
    });
  });
}

async function spend(engine: Engine, budget: Budget, stop: AbortSignal): Promise<void> {
  for await (const found of engine.review(sgf.peek(), { ...budget, resume: findings.value, signal: stop })) {
    stop.throwIfAborted();
    noteReply();
    for (const { code, message } of found.warnings) if (!UNASKED.includes(code)) addWarning(message);
    changeWork({ review: found });
    if (!found.done) continue;
    deeper.value = undefined;
    if (reviewFinished.value) announce(words.finished(found.keyMistakes.length));
    return;
  }
}

opened.subscribe(() => {
  deeper.value = undefined;
});
