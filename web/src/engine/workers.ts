/** Where the site is, and the engine workers that this page has started. */

import engineWorkerUrl from "./engine.worker?worker&url";
import inferenceWorkerUrl from "./inference.worker?worker&url";
import type { EngineRequests } from "./requests";
import { Remote } from "./rpc";

export type EngineWorker = Remote<EngineRequests>;

const ENGINE_WORKER_URL = new URL(engineWorkerUrl, import.meta.url).href;
export const INFERENCE_WORKER_URL = new URL(inferenceWorkerUrl, import.meta.url).href;
/** This module may be bundled into the root or into assets/, but a worker is always in assets/. */
export const SITE_ROOT = new URL("..", ENGINE_WORKER_URL).href;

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
