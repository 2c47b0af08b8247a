/** The Python that is fetched on first use: chardet, and for a caller's own code micropip, more libraries and wheels. */

import type { Downloads } from "./downloads";
import { fileName, type Manifest } from "./manifest";
import type { Python } from "./python";
import type { ScriptParams } from "./requests";

export class Extras {
  readonly #python: Python;
  readonly #manifest: Manifest;
  readonly #downloads: Downloads;
  readonly #installedWheels = new Set<string>();
  readonly #archives = new Map<string, Promise<void>>();

  constructor(python: Python, manifest: Manifest, downloads: Downloads) {
    this.#python = python;
    this.#manifest = manifest;
    this.#downloads = downloads;
  }

  async provide({ wheels, requirements, index }: ScriptParams, signal: AbortSignal): Promise<void> {
    const urls = [...new Set(wheels)].filter((url) => !this.#installedWheels.has(url));
    const libraries = Promise.all([this.addArchive("extras"), this.addArchive("chardet")]);
    const [, ...files] = await Promise.all([libraries, ...urls.map((url) => this.#fetchWheel(url))]);
    if (files.length + requirements.length === 0) return;
    await this.#python.call("install", [JSON.stringify({ requirements, wheels: files, index })], { signal });
    for (const url of urls) this.#installedWheels.add(url);
  }

  addArchive(key: "chardet" | "extras"): Promise<void> {
    const adding =
      this.#archives.get(key) ??
      this.#downloads
        .unpacked(this.#manifest.files[key])
        .then((archive) => this.#python.addArchive(archive))
        .catch((error) => {
          this.#archives.delete(key);
          throw error;
        });
    this.#archives.set(key, adding);
    return adding;
  }

  /** Not by micropip, which would wait for ever for a silent server, and take an error page for the wheel. */
  async #fetchWheel(url: string): Promise<string> {
    return this.#python.adopt(await this.#downloads.url(url), fileName(url));
  }
}
