/** Starts Pyodide from the site's files, with numpy and our package unpacked and nothing left to compile. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Bytes, Downloads } from "../assets/downloads";
import type { FileKey, Manifest } from "../assets/manifest";
import { importScript } from "../assets/scripts";
import { describe } from "../errors";
import { reportCrash } from "../workers/rpc";
import { extract, PYTHONPATH } from "./archives";
import { onFatalError, startPatched } from "./patches";

const START_SECONDS = 90;
const ABI_VERSION = "2026_0";
const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;
type CreateModule = NonNullable<Options["createPyodideModule"]>;

/** Downloads and starts Python. `first` is awaited between the two. */
export async function startPyodide(
  { files }: Manifest,
  downloads: Downloads,
  first?: () => Promise<unknown>,
): Promise<PyodideAPI> {
  requireWebAssembly();
  /** Each file is made ready as soon as it is here, while the others are on their way. */
  const prepared = <T>(key: FileKey, prepare: (bytes: Bytes, url: string) => Promise<T>) =>
    downloads.unpacked(files[key]).then((bytes) => prepare(bytes, files[key].script as string).catch(cannotStart));
  const core = Promise.all([
    prepared("pyodide.asm.wasm", (bytes) => WebAssembly.compile(bytes)),
    prepared("pyodide.asm.mjs", (bytes, url) => importScript<{ default: CreateModule }>({ url, bytes })),
    prepared("pyodide.mjs", (bytes, url) => importScript<{ loadPyodide: typeof loadPyodide }>({ url, bytes })),
    downloads.unpacked(files.stdlib),
  ]);
  const booting = core.then(async ([module, [runtime], [loader], stdlib]) => {
    await first?.();
    const indexURL = new URL(".", files["pyodide.asm.wasm"].url).href;
    const options: Options = {
      indexURL,
      packageBaseUrl: indexURL, // the default is a CDN
      createPyodideModule: runtime.default,
      lockFileContents: JSON.stringify({ info: { abi_version: ABI_VERSION }, packages: {} }),
      env: { PYTHONPATH },
      enableRunUntilComplete: false, // so that `asyncio.run` is refused in the usual words
      fsInit: async (system) => extract(stdlib, system),
    };
    return startPatched(module, indexURL, () => withWatchdog(loader.loadPyodide(options))).catch(cannotStart);
  });
  const [pyodide, ...archives] = await Promise.all([
    booting,
    downloads.unpacked(files.packages),
    downloads.unpacked(files.pyengine),
  ]);
  onFatalError(pyodide, reportCrash);
  for (const archive of archives) extract(archive, pyodide.FS);
  return pyodide;
}

function requireWebAssembly(): void {
  if (!("WebAssembly" in self)) {
    cannotStart("this browser has WebAssembly turned off. Exempt this site from its lockdown or security mode.");
  }
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    cannotStart("the Content-Security-Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to script-src.");
  }
}

function cannotStart(cause: unknown): never {
  throw new Error(`Python could not be started: ${describe(cause)}`);
}

function withWatchdog<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stuck = new Error(`it was not ready after ${START_SECONDS} seconds. The device may be short of memory.`);
    const timer = setTimeout(() => reject(stuck), 1000 * START_SECONDS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
