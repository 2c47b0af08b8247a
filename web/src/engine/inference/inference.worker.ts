/** Runs ONNX graphs with onnxruntime-web. It knows nothing of Go. */

import type * as Ort from "onnxruntime-web";
import { importScript } from "../assets/scripts";
import { describe, WorkerError } from "../errors";
import { reportCrash, serve } from "../workers/rpc";
import { Captured, rowsOf } from "./captured";
import type { InferenceRequests, Model, Tensor } from "./protocol";

const BATCH = "batch"; // the name of a graph's free dimension

/** A session for batches of any size, or one for each captured size, the smallest first. */
type Loaded = Ort.InferenceSession | Captured[];

let ort: typeof Ort;
let queue: Promise<unknown> = Promise.resolve();
const sessions = new Map<number, Loaded>();

/** Two overlapping runs on WebGPU freeze the worker, so all work waits its turn. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work).catch(throwWithKind);
  queue = result.catch(() => {});
  return result;
}

/** onnxruntime's errors are only text, so here, and nowhere else, their words are read. */
function throwWithKind(error: unknown): never {
  const message = describe(error);
  const isOutOfMemory = ["bad_alloc", "failed to allocate"].some((words) => message.toLowerCase().includes(words));
  throw isOutOfMemory ? new WorkerError("out-of-memory", "out of memory") : new WorkerError("inference", message);
}

function create({ graph, weights, provider, isTuned }: Model, options?: Ort.InferenceSession.SessionOptions) {
  // Given by its name alone, a provider is not told of graph capture, and then reads buffers that it has let go of.
  const usual = { executionProviders: [{ name: provider }], externalData: [weights], logSeverityLevel: 3 as const };
  // A tuned graph comes optimised. On WASM another try gains nothing that can be measured, and takes a third of the loading.
  const graphOptimizationLevel = provider === "wasm" && isTuned ? "disabled" : "all";
  return ort.InferenceSession.create(graph, { ...usual, graphOptimizationLevel, ...options });
}

async function capture(model: Model, sizes: number[]): Promise<Captured[]> {
  const captured: Captured[] = [];
  try {
    for (const rows of sizes.toSorted((a, b) => a - b)) {
      const session = await create(model, { enableGraphCapture: true, freeDimensionOverrides: { [BATCH]: rows } });
      captured.push(new Captured(ort, session, await gpuInUse(), rows));
    }
  } catch (error) {
    await release(captured);
    throw error;
  }
  return captured;
}

async function release(loaded: Loaded): Promise<void> {
  for (const each of [loaded].flat()) await each.release();
}

async function evaluate(session: Ort.InferenceSession, inputs: Tensor[]): Promise<Float32Array> {
  const feeds = inputs.map(({ data, shape }, i) => [session.inputNames[i], new ort.Tensor("float32", data, shape)]);
  const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
  return output?.data as Float32Array;
}

async function gpuInUse(): Promise<GPUDevice> {
  return (await ort.env.webgpu.device) as GPUDevice;
}

/** A run on a lost GPU may never settle. Losing it is normal, though, once its sessions have been released. */
async function watchGpu(session: number): Promise<void> {
  const { message } = await (await gpuInUse()).lost;
  if (sessions.has(session)) reportCrash(`the GPU was lost (${message.trim() || "no reason was given"})`);
}

/**
 * Frees an array's memory now, by sending it to a closed port.
 *
 * Chromium frees a buffer, even a detached one, only at its next full collection, which a worker seldom has.
 */
function free(array: ArrayBufferView): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [array.buffer]);
  port1.close();
}

serve<InferenceRequests>({
  start: ({ files, threads }) =>
    inTurn(async () => {
      [ort] = await importScript<typeof Ort>(files.api);
      const [, loaderUrl] = await importScript(files.loader);
      ort.env.logLevel = "error";
      ort.env.wasm.wasmPaths = { mjs: loaderUrl };
      ort.env.wasm.wasmBinary = files.wasm;
      ort.env.wasm.numThreads = threads;
      // Only a session makes the runtime start, so ask for one of nothing, which it refuses once it is up.
      await ort.InferenceSession.create(new Uint8Array(0), { executionProviders: ["wasm"], logSeverityLevel: 4 }).catch(
        (error: Error) => {
          if (error.message.includes("no available backend")) throw error;
        },
      );
      free(files.wasm);
      return ort.env.wasm.numThreads;
    }),

  load: ({ session, model, capturedSizes }) =>
    inTurn(async () => {
      sessions.set(session, await (capturedSizes.length ? capture(model, capturedSizes) : create(model)));
      if (model.provider === "webgpu") void watchGpu(session);
    }).finally(() => free(model.weights.data)),

  async run({ session: id, inputs }) {
    const { output } = await inTurn<{ output: Float32Array | Promise<Float32Array> }>(async () => {
      const loaded = sessions.get(id);
      if (!loaded) throw new Error(`session ${id} is not loaded`);
      if (!Array.isArray(loaded)) return { output: await evaluate(loaded, inputs) };
      const fitting = loaded.find(({ rows }) => rows >= rowsOf(inputs));
      if (!fitting) throw new Error(`no batch of ${rowsOf(inputs)} rows was captured`);
      return fitting.start(inputs);
    }).finally(() => {
      for (const { data } of inputs) free(data);
    });
    return output;
  },

  runOnce: ({ model, inputs }) =>
    inTurn(async () => {
      const session = await create(model).finally(() => free(model.weights.data));
      return evaluate(session, inputs).finally(() => session.release());
    }),

  drop: (id) =>
    inTurn(async () => {
      const loaded = sessions.get(id);
      sessions.delete(id);
      if (loaded) await release(loaded);
    }),
});
