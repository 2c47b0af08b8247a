/** Keeps the engine busy with what is on the screen: a ponder of the position, and a quick review of the game. */

import { computed, effect, signal } from "@preact/signals";
import { describe, QueryError } from "../../engine/errors";
import { pathTo, walk } from "../../record/tree";
import { Analyst } from "../analyst";
import { benchmarking } from "./benchmark";
import { engine, loading, startEngine } from "./engine";
import { entries, game, line, node, terms } from "./study";
import { modeName } from "./view";

const PONDER_VISITS = 500;
const REVIEW_VISITS = 8;
const DEEPER_FACTOR = 4;
/** Holding an arrow key down should not start a search at every move. */
const SETTLE_MILLISECONDS = 60;

export const paused = signal(false);
export const reviewVisits = signal(REVIEW_VISITS);
export const engineWarnings = signal<readonly string[]>([]);
export const ponderFailure = signal<Error | undefined>(undefined);
export const reviewFailure = signal<Error | undefined>(undefined);

const ponderVisits = signal(PONDER_VISITS);
const hidden = signal(document.hidden);
const attempt = signal(0);

export const analyst = computed(() =>
  engine.value && entries.value.length ? new Analyst(engine.value, game.value, terms.value, addWarning) : undefined,
);
const studying = computed(() => modeName.value === "review" || modeName.value === "analyse");
const working = computed(() =>
  !studying.value || paused.value || loading.value || benchmarking.value ? undefined : analyst.value,
);

export const analysis = computed(() => analyst.value?.at(node.value));
export const ponderFinished = computed(() => analyst.value?.isPondered(node.value, ponderVisits.value) ?? false);

/** Priority only orders the searches that wait, so the review makes way until the shown position has a first answer. */
const ponderIsUrgent = computed(
  () => !(analysis.value?.policy || ponderFinished.value || ponderFailure.value || hidden.value),
);

/** It can change while the engine runs, as when the GPU is lost, so it is read afresh with each new analysis. */
export const engineInfo = computed(() => {
  analysis.value;
  return engine.value?.info;
});

function addWarning(warning: string): void {
  if (!engineWarnings.value.includes(warning)) engineWarnings.value = [...engineWarnings.value, warning];
}

export function thinkLonger(): void {
  ponderVisits.value *= DEEPER_FACTOR;
  paused.value = false;
}

export function lookDeeper(): void {
  reviewVisits.value *= DEEPER_FACTOR;
  paused.value = false;
}

/** A refused query leaves the engine usable. After any other failure it is started afresh. */
export function retryAnalysis(failure: Error): void {
  if (failure instanceof QueryError) attempt.value++;
  else startEngine();
}

/** Starts a job shortly, and returns the function that stops it. */
function launch(job: (stop: AbortSignal) => Promise<void>, failure: typeof ponderFailure): () => void {
  const controller = new AbortController();
  const timer = setTimeout(async () => {
    try {
      await job(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) failure.value = error instanceof Error ? error : new Error(describe(error));
    }
  }, SETTLE_MILLISECONDS);
  // Reading the signal here makes the calling effect run again on a retry.
  attempt.value;
  return () => {
    clearTimeout(timer);
    controller.abort();
    failure.value = undefined;
  };
}

export function startAnalysing(): void {
  document.addEventListener("visibilitychange", () => {
    hidden.value = document.hidden;
  });
  analyst.subscribe(() => {
    reviewVisits.value = REVIEW_VISITS;
    engineWarnings.value = [];
  });
  node.subscribe(() => {
    ponderVisits.value = PONDER_VISITS;
  });
  effect(() => {
    const [worker, target, visits] = [working.value, node.value, ponderVisits.value];
    if (!worker || hidden.value) return undefined;
    return launch((stop) => worker.ponder(target, visits, stop), ponderFailure);
  });
  effect(() => {
    const [worker, shown, visits] = [working.value, line.value, reviewVisits.value];
    if (!worker || ponderIsUrgent.value) return undefined;
    const mainLine = pathTo(walk(game.value.root, Infinity));
    return launch(async (stop) => {
      await worker.review(shown, visits, stop);
      await worker.review(mainLine, visits, stop);
    }, reviewFailure);
  });
}
