/** Timed searches, as `pyengine benchmark` runs them. */

import { checkBenchmarkOptions } from "../options";
import type { BenchmarkAdvice, BenchmarkOptions, BenchmarkTally } from "../types";
import { PythonRequest } from "./request";
import type { EngineWorker } from "./workers";

const BENCHMARK = new PythonRequest<BenchmarkOptions, void, BenchmarkTally | BenchmarkAdvice>("benchmark");

/** Runs the benchmark, and yields its tallies and then its advice. */
export function benchmark(worker: EngineWorker, options: BenchmarkOptions = {}) {
  checkBenchmarkOptions(options);
  const { signal, ...params } = options;
  return BENCHMARK.stream(worker, params, signal);
}
