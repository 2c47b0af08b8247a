/** The engine workers that this page has started. */

import type { EngineRequests } from "../python/protocol";
import { ENGINE_WORKER_URL } from "../site";
import type { Engine } from "../types";
import { Remote } from "../workers/rpc";

const IDLE_MS = 30_000;

export type EngineWorker = Remote<EngineRequests>;

/** For the requests that only the page makes, which are no part of an engine's public face. */
export const engineWorkers = new WeakMap<Engine, EngineWorker>();

let started: EngineWorker[] = [];
/** A worker that was started only for requests that need no network. */
let spare: EngineWorker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Starts an engine worker, which has no Python yet. */
export function startEngineWorker(): EngineWorker {
  const worker = new Remote<EngineRequests>(ENGINE_WORKER_URL, "engine worker");
  started = [...started.filter(({ ended }) => !ended), worker];
  return worker;
}

/** The worker that an engine runs in. */
export function workerOf(engine: Engine): EngineWorker {
  const worker = engineWorkers.get(engine);
  if (!worker) throw new TypeError("This is not an engine that createEngine made.");
  return worker;
}

/** Lends `use` a running engine's worker, or else starts one, which is closed once it has long been idle. */
export async function withAnyWorker<Result>(use: (worker: EngineWorker) => Promise<Result>): Promise<Result> {
  const running = started.find(({ ended }) => !ended);
  if (running && running !== spare) {
    try {
      return await use(running);
    } catch (error) {
      if (!running.ended) throw error; // Otherwise its engine was closed, which is no fault of the request's.
    }
  }
  if (!spare || spare.ended) spare = startEngineWorker();
  try {
    return await use(spare);
  } finally {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(closeIfIdle, IDLE_MS);
  }
}

function closeIfIdle(): void {
  if (spare?.pendingCalls === 0) spare.close(new Error("The record reader was closed."));
}
