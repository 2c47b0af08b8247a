/** Inference workers as Python sees them: each holds every session, and a batch goes to the least busy. */

import type { PyBuffer } from "pyodide/ffi";
import type { Bytes } from "../assets/downloads";
import { Remote } from "../workers/rpc";
import type { InferenceRequests, Model, OrtFiles, Tensor } from "./protocol";

const START_SECONDS = 90;

type InferenceWorker = Remote<InferenceRequests>;

/** The workers that have loaded a session, and why another could not. */
interface Holders {
  workers: InferenceWorker[];
  failure?: unknown;
}

export interface Starting {
  worker: InferenceWorker;
  /** Resolves once the runtime is up, to the number of threads that it really got. */
  threads: Promise<number>;
}

/** The worker's script loads while the files are still on their way. */
export function startWorker(url: string, files: Promise<OrtFiles>, threads: number): Starting {
  const worker: InferenceWorker = new Remote(url, "inference worker");
  // A thread that the page's policy forbids is waited for without end.
  const started = files.then((files) =>
    worker.call("start", { files, threads }, { signal: AbortSignal.timeout(1000 * START_SECONDS) }),
  );
  started.catch(() => {}); // it is for whoever takes the worker to report
  return { worker, threads: started };
}

/** Ends an inference worker. */
export function closeWorker(worker: InferenceWorker): void {
  worker.close(new Error("The inference worker was closed."));
}

/** The inference workers of one setup. */
export class WorkerPool {
  /** In all of the workers together. */
  threads = 0;
  readonly #workers: InferenceWorker[];
  readonly #holders = new Map<number, Holders>();
  #nextSession = 0;

  private constructor(workers: InferenceWorker[]) {
    this.#workers = workers;
  }

  static async of(starting: Starting[]): Promise<WorkerPool> {
    const pool = new WorkerPool(starting.map(({ worker }) => worker));
    try {
      const granted = await Promise.all(starting.map(({ threads }) => threads));
      pool.threads = granted.reduce((sum, each) => sum + each);
      return pool;
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  /** Why one of the workers has ended, if one has. */
  get death(): string | undefined {
    return this.#workers.find(({ ended }) => ended)?.ended?.message;
  }

  /** Room for weights, outside Python's heap, which never shrinks. */
  allocate(size: number): Bytes {
    return new Uint8Array(size);
  }

  write(target: Bytes, offset: number, source: PyBuffer): void {
    withView(source, ({ data }) => target.set(data as Uint8Array, offset));
  }

  read(source: Float32Array, target: PyBuffer): void {
    withView(target, ({ data }) => (data as Float32Array).set(source));
  }

  /**
   * Returns the new session's number. `weights` is used up.
   *
   * It waits for one worker, and the others join afterwards. All loading at once would delay the first batch, and hold
   * one more copy of the weights.
   */
  async load(
    source: PyBuffer,
    path: string,
    weights: Bytes,
    provider: Model["provider"],
    isTuned: boolean,
    ...capturedSizes: number[]
  ): Promise<number> {
    const session = this.#nextSession++;
    const graph = copyOf(source);
    const [first, ...others] = this.#workers as [InferenceWorker, ...InferenceWorker[]];
    const send = (worker: InferenceWorker) => {
      const data = worker === this.#workers.at(-1) ? weights : weights.slice();
      const model = { graph, weights: { path, data }, provider, isTuned };
      return worker.call("load", { session, model, capturedSizes }, { transfer: [data.buffer] });
    };
    await send(first);
    const holders: Holders = { workers: [first] };
    this.#holders.set(session, holders);
    for (const worker of others) {
      send(worker).then(
        () => holders.workers.push(worker),
        (error) => (holders.failure = error),
      );
    }
    return session;
  }

  /** The batch is on its way when this returns. */
  run(session: number, ...arrays: PyBuffer[]): Promise<Float32Array> {
    const inputs = arrays.map(toTensor);
    const { workers, failure } = this.#holders.get(session) ?? { workers: this.#workers };
    if (failure) return Promise.reject(failure);
    return leastBusy(workers).call("run", { session, inputs }, { transfer: inputs.map(({ data }) => data.buffer) });
  }

  /** One batch on the CPU, in one worker. It is on its way when this returns, and `data` is used up. */
  runOnce(source: PyBuffer, path: string, data: Bytes, ...arrays: PyBuffer[]): Promise<Float32Array> {
    const model: Model = { graph: copyOf(source), weights: { path, data }, provider: "wasm" };
    return leastBusy(this.#workers).call(
      "runOnce",
      { model, inputs: arrays.map(toTensor) },
      { transfer: [data.buffer] },
    );
  }

  drop(session: number): void {
    this.#holders.delete(session);
    // A worker that cannot answer has no sessions left.
    for (const worker of this.#workers) worker.call("drop", session).catch(() => {});
  }

  close(): void {
    this.#workers.forEach(closeWorker);
  }
}

/** A dead one comes first, so that every batch fails, and not just those that happen to go to it. */
function leastBusy(workers: InferenceWorker[]): InferenceWorker {
  return (
    workers.find(({ ended }) => ended) ??
    workers.reduce((best, next) => (next.pendingCalls < best.pendingCalls ? next : best))
  );
}

function copyOf(bytes: PyBuffer): Bytes {
  return withView(bytes, ({ data }) => (data as Bytes).slice());
}

function toTensor(array: PyBuffer): Tensor {
  return withView(array, ({ data, shape }) => ({ data: (data as Float32Array).slice(), shape }));
}

/** A view of Python's memory is empty once the heap has grown, and leaks unless released, so none is kept. */
function withView<T>(buffer: PyBuffer, use: (view: ReturnType<PyBuffer["getBuffer"]>) => T): T {
  const view = buffer.getBuffer();
  try {
    return use(view);
  } finally {
    view.release();
  }
}
