/** Calls into pyengine/browser.py. Results and events come back as JSON, so that no proxy outlives its call. */

import type { PyodideAPI } from "pyodide";
import { extract } from "./archives";
import type { Bytes } from "./downloads";
import { giveUp } from "./rpc";

interface Outlet {
  emit(json: string): void;
  resolve(json: string): void;
  reject(message: string): void;
}

interface Task {
  cancel(): void;
  destroy(): void;
}

interface Host {
  dispatch(request: string, outlet: Outlet, ...args: unknown[]): Task;
}

export class Python {
  readonly #pyodide: PyodideAPI;
  readonly #host: Host;

  constructor(pyodide: PyodideAPI) {
    this.#pyodide = pyodide;
    this.#host = pyodide.pyimport("pyengine.starting").import_quickly("pyengine.browser").Host(giveUp);
  }

  /** Runs a method of the host as a task of its own, which `signal` cancels. */
  async call<Result>(
    request: string,
    args: unknown[],
    { emit = () => {}, signal }: { emit?: (json: string) => void; signal?: AbortSignal } = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    let task: Task | undefined;
    const cancel = () => task?.cancel();
    signal?.addEventListener("abort", cancel);
    try {
      const json = await new Promise<string>((resolve, reject) => {
        task = this.#host.dispatch(
          request,
          { emit, resolve, reject: (message) => reject(new Error(message)) },
          ...args,
        );
      });
      return JSON.parse(json);
    } finally {
      signal?.removeEventListener("abort", cancel);
      task?.destroy();
    }
  }

  addArchive(tar: Bytes): void {
    extract(tar, this.#pyodide.FS);
    // importlib.invalidate_caches() would import importlib.metadata, which only the extras have.
    this.#pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  }

  /** Makes `bytes` a file for Python, with no copy and outside its heap. Whoever reads the file deletes it. */
  adopt(bytes: Bytes, name = ""): string {
    const path = `/tmp/${Math.random()}${name && `/${name}`}`;
    this.#pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#pyodide.FS.writeFile(path, bytes, { canOwn: true } as object);
    return path;
  }
}
