/** What self-tuning has found on this device, as text that pyengine/inference/tuning.py writes and checks. */

import { withCache } from "./cache";

const CACHE_NAME = "pyengine-tuning";

export class Tunings {
  readonly #key: string;
  #text: string | undefined;

  constructor(siteRoot: string) {
    this.#key = `${siteRoot}tuning.json`;
  }

  /** Python cannot wait for storage, so this comes first. */
  async read(): Promise<void> {
    this.#text = await withCache(async (cache) => (await cache.match(this.#key))?.text(), CACHE_NAME);
  }

  load(): string | undefined {
    return this.#text;
  }

  save(text: string): void {
    this.#text = text;
    void withCache((cache) => cache.put(this.#key, new Response(text)), CACHE_NAME);
  }
}
