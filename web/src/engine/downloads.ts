/** Gets files side by side, from the cache where it can, and counts their bytes as they arrive. */

import { keep, readCached } from "./cache";
import { describe } from "./errors";
import { arrivedUnpacked, isIntact } from "./integrity";
import type { Asset } from "./manifest";

export type Bytes = Uint8Array<ArrayBuffer>;

const MAX_FILE_BYTES = 2 ** 31 - 2 ** 21; // the largest ArrayBuffer that every browser gives
const STALL_SECONDS = 30;

interface Transfer {
  loaded: number;
  total: number;
  done: boolean;
}

export class Downloads {
  onChange = () => {};
  readonly warnings: string[] = [];
  readonly #transfers: Transfer[] = [];
  readonly #storing: Promise<void>[] = [];
  #arrivals = 0;

  get tally(): Transfer {
    const all = this.#transfers;
    return {
      loaded: all.reduce((sum, { loaded }) => sum + loaded, 0),
      total: all.reduce((sum, { total }) => sum + total, 0),
      done: all.every(({ done }) => done),
    };
  }

  /** A file of the site, checked against its hash. */
  asset(asset: Asset): Promise<Bytes> {
    return this.#track(asset.bytes, async (transfer) => {
      const cached = await readCached(asset);
      const kept = cached && (await this.#read(cached.body, transfer).catch(() => undefined));
      if (kept && (await this.#accepts(kept, asset))) return kept;
      // A copy that fails its check may be a stale one from the browser's HTTP cache.
      for (const cache of ["default", "reload"] as const) {
        const bytes = await this.#fetch(asset.url, transfer, cache);
        if (await this.#accepts(bytes, asset)) {
          this.#storing.push(keep(asset, bytes));
          return bytes;
        }
      }
      throw new Error(`${asset.url} is damaged: its SHA-256 is not the one in the site's manifest.json.`);
    });
  }

  /** Resolves once the cache has taken, or refused, every file that has arrived. */
  async stored(): Promise<void> {
    await Promise.all(this.#storing);
  }

  /** Any address. With no hash to say whether a copy is current, only the browser's HTTP cache keeps it. */
  url(url: string): Promise<Bytes> {
    return this.#track(0, (transfer) => this.#fetch(url, transfer, "default"));
  }

  blob(blob: Blob, name: string): Promise<Bytes> {
    return this.#track(blob.size, (transfer) =>
      this.#read(blob.stream(), transfer).catch((error) => {
        throw new Error(`${name} could not be read: ${describe(error)}`);
      }),
    );
  }

  async #track(total: number, get: (transfer: Transfer) => Promise<Bytes>): Promise<Bytes> {
    const transfer = { loaded: 0, total, done: false };
    this.#transfers.push(transfer);
    const bytes = await get(transfer);
    Object.assign(transfer, { total: transfer.loaded, done: true });
    this.onChange();
    return bytes;
  }

  async #accepts(bytes: Bytes, asset: Asset): Promise<boolean> {
    if (!arrivedUnpacked(bytes, asset)) return isIntact(bytes, asset);
    this.warnings.push(`${asset.url} was served with Content-Encoding: gzip, so its hash could not be checked.`);
    return true;
  }

  async #fetch(url: string, transfer: Transfer, cache: RequestCache): Promise<Bytes> {
    const controller = new AbortController();
    const watchdog = this.#onStall(() => controller.abort(new Error(`nothing arrived for ${STALL_SECONDS} seconds`)));
    let hint = " Check the connection and the address; a file of another origin needs CORS headers.";
    try {
      const response = await fetch(url, { cache, signal: controller.signal });
      hint = "";
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      transfer.total ||= Number(response.headers.get("Content-Length"));
      return await this.#read(response.body, transfer);
    } catch (error) {
      const cause = describe(controller.signal.reason ?? error);
      const where = transfer.loaded > 0 ? ` after ${transfer.loaded} bytes` : "";
      throw new Error(`The download of ${url} failed${where}: ${cause}.${hint}`);
    } finally {
      clearInterval(watchdog);
      controller.abort();
    }
  }

  /** Any file's bytes count as progress, since a request may be waiting for a free connection. */
  #onStall(act: () => void): ReturnType<typeof setInterval> {
    let seen = this.#arrivals;
    let quietSeconds = 0;
    return setInterval(() => {
      quietSeconds = seen === this.#arrivals ? quietSeconds + 1 : 0;
      seen = this.#arrivals;
      if (quietSeconds >= STALL_SECONDS) act();
    }, 1000);
  }

  async #read(body: ReadableStream<Uint8Array> | null, transfer: Transfer): Promise<Bytes> {
    let bytes = allocate(transfer.total);
    let length = 0;
    const reader = body?.getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const end = length + next.value.length;
      if (end > bytes.length) {
        const larger = allocate(Math.max(end, Math.min(2 * bytes.length, MAX_FILE_BYTES)));
        larger.set(bytes);
        bytes = larger;
      }
      bytes.set(next.value, length);
      length = end;
      transfer.loaded = Math.max(transfer.loaded, length);
      transfer.total = Math.max(transfer.total, length);
      this.#arrivals++;
      this.onChange();
    }
    return bytes.subarray(0, length);
  }
}

function allocate(length: number): Bytes {
  if (length > MAX_FILE_BYTES) throw new Error("it is larger than the limit of 2 GB");
  return new Uint8Array(length);
}
