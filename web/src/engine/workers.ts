/** The engine workers that this page has started. */

import type { EngineRequests } from "./requests";
import { Remote } from "./rpc";
import { ENGINE_WORKER_URL } from "./site";

export type EngineWorker = Remote<EngineRequests>;

/** For the requests that only the page makes, which are no part of an engine's public face. */
export const workerOf = new WeakMap<object, EngineWorker>();

let started: EngineWorker[] = [];

export function startEngineWorker(): EngineWorker {
  const worker = new Remote<EngineRequests>(ENGINE_WORKER_URL, "engine worker");
  started = [...started.filter(({ ended }) => !ended), worker];
  return worker;
}

export function runningEngineWorker(): EngineWorker | undefined {
  return started.find(({ ended }) => !ended);
}
