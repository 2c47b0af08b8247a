/**
 * Has the browser keep the machine code that it makes of the runtimes, which is half of the work of starting.
 *
 * Chromium stores it only beside a response that was compiled as it streamed in, and the engine compiles bytes that it
 * has checked. But a tab shares one module among all who compile the same bytes. So the page streams the kept copies in
 * through the service worker, and holds on to the modules.
 */

import { isKept, keyOf } from "../../engine/assets/cache";
import type { FileKey } from "../../engine/assets/manifest";
import { siteManifest } from "../../engine/site";

const modules: WebAssembly.Module[] = [];

/** Loads whatever machine code is stored, and has later code stored. It resolves once Python's is there, and never fails. */
export async function recallCompiledCode(): Promise<void> {
  await recall("pyodide.asm.wasm");
  void recall("ort.wasm.wasm");
}

async function recall(key: FileKey): Promise<void> {
  try {
    if (!navigator.serviceWorker.controller) return;
    const asset = (await siteManifest()).files[key];
    if (!(await isKept(asset))) return;
    const kept = fetch(keyOf(asset), { cache: "only-if-cached", mode: "same-origin" });
    modules.push(await WebAssembly.compileStreaming(kept));
  } catch {
    // The engine then compiles it as on a first visit.
  }
}
