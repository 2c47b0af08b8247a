/**
 * Remembers that WebGPU killed the tab, as it is reported to in Safari, where no error can be caught.
 *
 * A marker is stored while an attempt is young, and a lock is held. A marker whose lock is free was left by a tab that
 * died. It is in localStorage because nothing else can be written as a page is closed.
 */

import type { EngineInfo, EngineOptions, Provider } from "./types";

const ATTEMPT_KEY = "pyengine-gpu-attempt-1";
const CRASH_KEY = "pyengine-gpu-crash-1";
/** The memory runs out as the browser optimises the runtime, which goes on after the first answers. */
const AT_RISK_MS = 120_000;
const REMEMBERED_MS = 7 * 24 * 3600_000;
const WORKERS_AFTER_CRASH = 2;
const WARNING =
  'A tab crashed soon after it began to use WebGPU, so WASM is in use. Choose the provider "webgpu" to try it again.';

interface Plan {
  provider: Provider;
  threads: number | undefined;
  warnings: string[];
}

/** The options as given, or after a crash WASM on fewer cores. A provider that the caller names is obeyed. */
export async function avoidingCrashes({ provider = "auto", threads }: EngineOptions): Promise<Plan> {
  if (provider !== "auto" || !(await hasCrashed())) return { provider, threads, warnings: [] };
  const fewer = Math.min(Math.ceil(navigator.hardwareConcurrency / 2), WORKERS_AFTER_CRASH);
  return { provider: "wasm", threads: threads ?? fewer, warnings: [WARNING] };
}

/** Keeps the marker from now until the engine has shown that it is safe, or is closed. */
export function markGpuAttempt(provider: Provider): { started(on: EngineInfo["provider"]): void; end(): void } {
  if (provider === "wasm" || !canMark()) return { started() {}, end() {} };
  const ended = new AbortController();
  const { signal } = ended;
  const unmark = () => withStorage((storage) => storage.removeItem(ATTEMPT_KEY));
  // A phone discards a hidden tab without a word, and that is no crash.
  const mark = () => (document.hidden ? unmark() : withStorage((storage) => storage.setItem(ATTEMPT_KEY, "")));
  const hold = async () => {
    if (signal.aborted) return;
    mark();
    document.addEventListener("visibilitychange", mark, { signal });
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    unmark();
  };
  const end = () => ended.abort();
  addEventListener("pagehide", end, { signal });
  navigator.locks.request(ATTEMPT_KEY, { mode: "shared" }, hold).catch(() => {});
  const survive = () => {
    if (!signal.aborted) withStorage((storage) => storage.removeItem(CRASH_KEY));
    end();
  };
  return { started: (on) => (on === "webgpu" ? setTimeout(survive, AT_RISK_MS) : end()), end };
}

async function hasCrashed(): Promise<boolean> {
  if (!canMark()) return false;
  const noteCrash = (storage: Storage) => {
    if (storage.getItem(ATTEMPT_KEY) === null) return;
    storage.setItem(CRASH_KEY, String(Date.now()));
    storage.removeItem(ATTEMPT_KEY);
  };
  await navigator.locks
    .request(ATTEMPT_KEY, { ifAvailable: true }, (lock) => lock && withStorage(noteCrash))
    .catch(() => {});
  return Math.abs(Date.now() - Number(withStorage((storage) => storage.getItem(CRASH_KEY)))) < REMEMBERED_MS;
}

function canMark(): boolean {
  return "gpu" in navigator && "locks" in navigator && "document" in globalThis;
}

/** A sandboxed frame has no storage, and a browser may refuse it. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
