/** Timing the engine on this device. The analysis rests meanwhile, since it would share the cores. */

import { describe } from "../../engine/errors";
import type { BenchmarkTally } from "../../engine/types";
import { benchmarking, reserveCores } from "../state/analysis";
import { engine } from "../state/engine";
import { state } from "../state/state";

/** Enough to even out the positions, and few enough to finish in a minute or two on a slow device. */
const POSITIONS = 4;

export interface BenchmarkRun {
  /** The latest for each number of threads. */
  readonly tallies: readonly BenchmarkTally[];
  readonly recommendation: readonly string[];
  readonly state: "running" | "finished" | "cancelled" | "failed";
  readonly failure?: string;
}

const [benchmark, setBenchmark] = state<BenchmarkRun | undefined>(undefined);

export { benchmark };

benchmark.subscribe((run) => {
  reserveCores(run?.state === "running");
});

let running = new AbortController();

/** Runs the benchmark, while the engine's other work rests. */
export async function runBenchmark(): Promise<void> {
  if (!engine.value || benchmarking.value) return;
  running = new AbortController();
  const { signal: stop } = running;
  setBenchmark({ tallies: [], recommendation: [], state: "running" });
  try {
    for await (const item of engine.value.benchmark({ positions: POSITIONS, signal: stop })) {
      stop.throwIfAborted();
      const complete = (benchmark.value?.tallies ?? []).filter(({ done, total }) => done === total);
      update("line" in item ? { tallies: [...complete, item] } : { recommendation: item.recommendation });
    }
    update({ state: "finished" });
  } catch (error) {
    if (!stop.aborted) update({ state: "failed", failure: describe(error) });
  }
}

/** Stops a benchmark that is running. */
export function cancelBenchmark(): void {
  if (!benchmarking.value) return;
  running.abort();
  update({ state: "cancelled" });
}

function update(changes: Partial<BenchmarkRun>): void {
  setBenchmark(benchmark.value && { ...benchmark.value, ...changes });
}

// One network's figures must not stand under another's name.
engine.subscribe(() => {
  running.abort();
  setBenchmark(undefined);
});
