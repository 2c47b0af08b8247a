/** What Python has found out about this device, as text that pyengine/inference/devices/memory.py writes and checks. */

import { withCache } from "./cache";

const CACHE_NAME = "pyengine-tuning";

/** A text in Cache Storage, which Python reads and writes without waiting. */
export class StoredText {
  readonly #key: string;
  #text: string | undefined;

  constructor(key: string) {
    this.#key = key;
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
