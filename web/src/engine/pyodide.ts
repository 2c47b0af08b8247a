/** Starts Pyodide from the site's files, with numpy and our package unpacked and nothing left to compile. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Bytes, Downloads } from "./downloads";
import { describe } from "./errors";
import type { Manifest } from "./manifest";
import { reportCrash } from "./rpc";
import { importScript } from "./scripts";

const START_SECONDS = 90;
const ABI_VERSION = "2026_0";

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;

export async function startPyodide({ files }: Manifest, downloads: Downloads): Promise<PyodideAPI> {
  const [api, asm, wasm, stdlib, ...archives] = await Promise.all([
    downloads.asset(files["pyodide.mjs"]),
    downloads.asset(files["pyodide.asm.mjs"]),
    downloads.asset(files["pyodide.asm.wasm"]),
    downloads.asset(files.stdlib),
    downloads.asset(files.packages),
    downloads.asset(files.pyengine),
  ]);
  makeZeroTimeoutsQuick();
  try {
    // Pyodide only logs a module that cannot be compiled, and then waits for ever. Browsers reuse this compilation.
    await WebAssembly.compile(wasm);
    const [[loader], [runtime]] = await Promise.all([
      importScript<{ loadPyodide: typeof loadPyodide }>({ url: files["pyodide.mjs"].url, bytes: api }),
      importScript<{ default: Options["createPyodideModule"] }>({ url: files["pyodide.asm.mjs"].url, bytes: asm }),
    ]);
    const indexURL = new URL(".", files["pyodide.asm.wasm"].url).href;
    const options = {
      indexURL,
      packageBaseUrl: indexURL, // the default is a CDN
      stdLibURL: files.stdlib.url,
      createPyodideModule: runtime.default,
      lockFileContents: JSON.stringify({ info: { abi_version: ABI_VERSION }, packages: {} }),
    } as Options;
    const held = { [`${indexURL}pyodide.asm.wasm`]: wasm, [files.stdlib.url]: stdlib };
    const pyodide = await fetchingFrom(held, () => withWatchdog(loader.loadPyodide(options)));
    (pyodide as unknown as { _api: { on_fatal: unknown } })._api.on_fatal = reportCrash;
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
    return pyodide;
  } catch (error) {
    throw new Error(`Python could not be started: ${describe(error)}`);
  }
}

/** Pyodide takes addresses, not bytes, and a blob's address may be forbidden by the page's policy. */
async function fetchingFrom<T>(held: Record<string, Bytes>, work: () => Promise<T>): Promise<T> {
  const realFetch = self.fetch;
  self.fetch = async (resource, init) => {
    const bytes = held[String(resource)];
    return bytes ? new Response(bytes, { headers: { "Content-Type": "application/wasm" } }) : realFetch(resource, init);
  };
  try {
    return await work();
  } finally {
    self.fetch = realFetch;
  }
}

function withWatchdog<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stuck = new Error(`it was not ready after ${START_SECONDS} seconds. The device may be short of memory.`);
    const timer = setTimeout(() => reject(stuck), 1000 * START_SECONDS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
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
