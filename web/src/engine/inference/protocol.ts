/** What may be asked of an inference worker. */

import type { Bytes } from "../assets/downloads";
import type { Script } from "../assets/scripts";
import type { Request } from "../workers/rpc";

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
  isTuned?: boolean;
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
