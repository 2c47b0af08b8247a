/** Every patch that JavaScript makes to Pyodide's runtime. Python's are in pyengine/browser/patches.py. */

import type { PyodideAPI } from "pyodide";

/** Runs `start` on a module that is compiled already, with the worker's globals as Pyodide needs them. */
export function startPatched(module: WebAssembly.Module, indexURL: string, start: () => Promise<PyodideAPI>) {
  makeZeroTimeoutsQuick();
  hideStackSwitching();
  return startingFrom(module, indexURL, start);
}

/** Pyodide has no public way to tell of an error that it cannot survive. */
export function onFatalError(pyodide: PyodideAPI, report: (cause: unknown) => void): void {
  (pyodide as unknown as { _api: { on_fatal: unknown } })._api.on_fatal = report;
}

/** Pyodide takes addresses, and would fetch its module and standard library, and compile the module, all over again. */
async function startingFrom<T>(module: WebAssembly.Module, indexURL: string, start: () => Promise<T>): Promise<T> {
  const [realFetch, { instantiateStreaming }] = [self.fetch, WebAssembly];
  const atHand = [`${indexURL}pyodide.asm.wasm`, `${indexURL}python_stdlib.zip`];
  self.fetch = async (resource, init) =>
    atHand.includes(String(resource)) ? new Response("") : realFetch(resource, init);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instantiating = WebAssembly.instantiate(module, imports);
        instantiating.catch(reject); // Pyodide would only log it, and wait
        return { module, instance: await instantiating };
      };
      start().then(resolve, reject);
    });
  } finally {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** Only some browsers have stack switching. There a script's `time.sleep` would suspend a shared turn for good. */
function hideStackSwitching(): void {
  Reflect.deleteProperty(WebAssembly, "Suspending");
}

/** In Safari, Pyodide schedules with `setTimeout(f, 0)`, which makes every `await` cost 4 ms. It never cancels one. */
function makeZeroTimeoutsQuick(): void {
  if (navigator.userAgent.includes("Chrome") || !navigator.userAgent.includes("Safari")) return;
  const realSetTimeout = self.setTimeout.bind(self);
  const waiting: (() => void)[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => waiting.shift()?.();
  self.setTimeout = ((callback: () => void, delay?: number, ...rest: unknown[]) => {
    if (delay !== 0 || rest.length > 0) return realSetTimeout(callback, delay, ...rest);
    waiting.push(callback);
    port2.postMessage(null);
    return 0;
  }) as typeof setTimeout;
}
