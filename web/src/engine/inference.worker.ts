/** Runs ONNX graphs with onnxruntime-web. It knows nothing of Go. */

import type * as Ort from "onnxruntime-web";
import type { InferenceRequests } from "./requests";
import { reportCrash, serve } from "./rpc";
import { importScript } from "./scripts";

let ort: typeof Ort;
let queue: Promise<unknown> = Promise.resolve();
const sessions = new Map<number, Ort.InferenceSession>();

/** Two overlapping runs on WebGPU freeze the worker, so every request waits its turn. */
function inTurn<Params, Result>(handle: (params: Params) => Promise<Result>): (params: Params) => Promise<Result> {
  return (params) => {
    const result = queue.then(() => handle(params));
    queue = result.catch(() => {});
    return result;
  };
}

/** A run on a lost GPU may never settle. Losing it is normal, though, once its sessions have been released. */
async function watchGpu(session: number): Promise<void> {
  const { message } = await ((await ort.env.webgpu.device) as GPUDevice).lost;
  if (sessions.has(session)) reportCrash(`the GPU was lost (${message.trim() || "no reason was given"})`);
}

serve<InferenceRequests>({
  start: inTurn(async ({ files, threads }) => {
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
    return ort.env.wasm.numThreads;
  }),

  load: inTurn(async ({ session, model }) => {
    const options = {
      executionProviders: [model.provider],
      externalData: [model.weights],
      logSeverityLevel: 3 as const,
    };
    sessions.set(session, await ort.InferenceSession.create(model.graph, options));
    if (model.provider === "webgpu") void watchGpu(session);
  }),

  run: inTurn(async ({ session: id, inputs }) => {
    const session = sessions.get(id);
    if (!session) throw new Error(`session ${id} is not loaded`);
    const feeds = inputs.map(({ data, shape }, i) => [session.inputNames[i], new ort.Tensor("float32", data, shape)]);
    const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
    return output?.data as Float32Array;
  }),

  drop: inTurn(async (id) => {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.release();
  }),
});
