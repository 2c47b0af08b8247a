/** Everything that may be asked of the two kinds of worker. */

import type { Bytes } from "./downloads";
import type { Loss } from "./loss";
import type { Asset, Manifest } from "./manifest";
import type { Request } from "./rpc";
import type { Script } from "./scripts";
import type { Terms } from "./terms";
import type { BenchmarkOptions, EngineInfo, Progress, Provider, RecordFile, Settings } from "./types";

export type NetSource = { name: string } & ({ asset: Asset } | { url: string } | { blob: Blob });

export interface StartParams {
  manifest: Manifest;
  inferenceWorkerUrl: string;
  net: NetSource;
  humanNet: NetSource | undefined;
  provider: Provider;
  threads: number | undefined;
  config: Settings;
}

export interface ScriptParams {
  code: string;
  /** JSON. */
  globals: string;
  /** Absolute addresses. */
  wheels: string[];
  requirements: string[];
  index: string | undefined;
}

export interface EngineRequests {
  start: Request<StartParams, EngineInfo, Progress>;
  /** Reports the current info, then every change. It never ends. */
  watchInfo: Request<undefined, never, EngineInfo>;
  /** A query and its replies, each as a line of JSON. */
  analyze: Request<string, void, string>;
  /** A line of GTP, and its reply in pieces. */
  gtp: Request<string, void, string>;
  /** Each event is JSON. */
  benchmark: Request<Omit<BenchmarkOptions, "signal">, void, string>;
  /** The options and each event are JSON. */
  review: Request<{ sgf: string; options: string }, void, string>;
  /** Needs no `start`. The findings are JSON. */
  writeReview: Request<
    { manifest: Manifest; kind: "annotatedSgf" | "reviewReport"; sgf: string; findings: string },
    string
  >;
  /** Needs no `start`. */
  readTerms: Request<{ manifest: Manifest; sgf: string }, Terms>;
  /** The request is JSON; loss.ts has its shape. */
  loss: Request<string, Loss>;
  /** The request is JSON; play.ts has the shapes. */
  play: Request<string, unknown>;
  python: Request<
    ScriptParams,
    { value: unknown } | { traceback: string },
    [line: string, stream: "stdout" | "stderr"]
  >;
  /** Needs no `start`. */
  readRecord: Request<{ manifest: Manifest; bytes: Bytes; name: string; encoding: string | undefined }, RecordFile>;
}

/** One build of onnxruntime-web. */
export interface OrtFiles {
  api: Script;
  loader: Script;
  wasm: Bytes;
}

export interface Model {
  graph: Bytes;
  /** The graph's external data, and the name by which the graph refers to it. */
  weights: { path: string; data: Bytes };
  provider: "webgpu" | "wasm";
}

export interface Tensor {
  data: Float32Array<ArrayBuffer>;
  shape: number[];
}

export interface InferenceRequests {
  /** Returns the number of threads that it really got. */
  start: Request<{ files: OrtFiles; threads: number }, number>;
  /** With no captured sizes, the session takes batches of any size. */
  load: Request<{ session: number; model: Model; capturedSizes: number[] }, void>;
  /** The inputs are in the graph's order, and there is one output. */
  run: Request<{ session: number; inputs: Tensor[] }, Float32Array>;
  /** Loads, runs and drops, with nothing more to ask of the caller, which may be busy. */
  runOnce: Request<{ model: Model; inputs: Tensor[] }, Float32Array>;
  drop: Request<number, void>;
}
