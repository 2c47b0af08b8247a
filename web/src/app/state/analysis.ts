/** What all of the engine's work shares: when it rests, and what becomes of a failure. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { describe, QueryError } from "../../engine/errors";
import type { Engine } from "../../engine/types";
import { engine, loading, startEngine } from "./engine";
import { opened } from "./study";

export const paused = signal(false);
/** A benchmark must have the cores to itself. */
export const benchmarking = signal(false);
export const hidden = signal(document.hidden);
export const engineWarnings = signal<readonly string[]>([]);
export const failure = signal<Error | undefined>(undefined);

const attempt = signal(0);
const replies = signal(0);

/** The engine, while it may work. */
export const working: ReadonlySignal<Engine | undefined> = computed(() =>
  paused.value || loading.value || benchmarking.value ? undefined : engine.value,
);

/** It can change while the engine runs, as when the GPU is lost, so it is read afresh after each reply. */
export const engineInfo = computed(() => {
  replies.value;
  return engine.value?.info;
});

export function noteReply(): void {
  replies.value = replies.peek() + 1;
}

export function addWarning(warning: string): void {
  if (!engineWarnings.peek().includes(warning)) engineWarnings.value = [...engineWarnings.peek(), warning];
}

/** A refused query leaves the engine usable. After any other failure it is started afresh. */
export function retryAnalysis(): void {
  if (failure.value instanceof QueryError) attempt.value++;
  else startEngine();
}

/** For an effect to return: starts a job after a delay, and gives the function that stops it. */
export function launch(job: (stop: AbortSignal) => Promise<void>, delayMilliseconds = 0): () => void {
  const controller = new AbortController();
  let own: Error | undefined;
  const timer = setTimeout(async () => {
    try {
      await job(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return;
      own = error instanceof Error ? error : new Error(describe(error));
      failure.value = own;
    }
  }, delayMilliseconds);
  // Reading the signal here makes the calling effect run again on a retry.
  attempt.value;
  return () => {
    clearTimeout(timer);
    controller.abort();
    if (failure.peek() === own) failure.value = undefined;
  };
}

/** One function that calls them all, for a mode that starts several things. */
export function together(...stops: (() => void)[]): () => void {
  return () => {
    for (const stop of stops) stop();
  };
}

document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});

// Whoever opens a game wants it looked at, and may have forgotten an earlier pause.
opened.subscribe(() => {
  paused.value = false;
});

for (const cause of [opened, engine]) {
  cause.subscribe(() => {
    engineWarnings.value = [];
  });
}

// An engine that gives up its GPU says why in a new warning. The first ones are shown with the settings.
let knownInfo: { of: Engine | undefined; warnings: readonly string[] } = { of: undefined, warnings: [] };
engineInfo.subscribe((info) => {
  const warnings = info?.warnings ?? [];
  if (knownInfo.of === engine.peek()) warnings.filter((each) => !knownInfo.warnings.includes(each)).forEach(addWarning);
  knownInfo = { of: engine.peek(), warnings };
});
