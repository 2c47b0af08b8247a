/** Gets files in the order in which they are needed, from the cache where it can, and counts their bytes as they arrive. */

import { describe } from "../errors";
import { keep, readCached } from "./cache";
import { fetchWhole, isWebPage, PAGE_INSTEAD } from "./fetching";
import { digestFor, isGzip, isIntact } from "./integrity";
import type { Asset } from "./manifest";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The least time between two reports of progress. */
export const PROGRESS_INTERVAL_MS = 50;

const MAX_FILE_BYTES = 2 ** 31 - 2 ** 21; // the largest ArrayBuffer that every browser gives
const STALL_SECONDS = 30;
/** The share of a file's bytes at which the next wave is asked for, so that the line is never idle. */
const NEARLY_HERE = 0.85;

/** On a slow line, files that all came at once would all come last, and nothing could start meanwhile. */
export const WAVES = { python: 0, onnxruntime: 1, network: 2 } as const;
type Wave = (typeof WAVES)[keyof typeof WAVES];

interface Transfer {
  loaded: number;
  total: number;
  done: boolean;
  onNearlyHere?: () => void;
}

/** A set of downloads, and their progress together. */
export class Downloads {
  onChange = () => {};
  /** False while every file has come from the cache, or from the caller. */
  hasFetched = false;
  readonly #transfers: Transfer[] = [];
  readonly #storing: Promise<void>[] = [];
  readonly #waves: Promise<void>[][] = [[], [], []];
  #arrivals = 0;

  get tally(): Transfer {
    const all = this.#transfers;
    return {
      loaded: all.reduce((sum, { loaded }) => sum + loaded, 0),
      total: all.reduce((sum, { total }) => sum + total, 0),
      done: all.every(({ done }) => done),
    };
  }

  /** A file of the site, checked against its hash. A gzipped one may come packed or unpacked. */
  asset(asset: Asset): Promise<Bytes> {
    return this.#checked(asset, async (bytes) => bytes, WAVES.network);
  }

  /** A runtime file's contents. Many hosts compress nothing, so it comes gzipped. It is kept unpacked, to start sooner. */
  unpacked(asset: Asset, wave: Wave = WAVES.python): Promise<Bytes> {
    return this.#checked(asset, gunzipIfPacked, wave);
  }

  /** Resolves once the cache has taken, or refused, every file that has arrived. */
  async stored(): Promise<void> {
    await Promise.all(this.#storing);
  }

  /** Any address. With no hash to say whether a copy is current, only the browser's HTTP cache keeps it. */
  async url(url: string): Promise<Bytes> {
    const bytes = await this.#track(0, (transfer) => this.#fetch(url, transfer));
    if (startsAsWebPage(bytes)) throw new Error(failure(url, PAGE_INSTEAD));
    return bytes;
  }

  blob(blob: Blob, name: string): Promise<Bytes> {
    return this.#track(blob.size, (transfer) =>
      this.#read(blob.stream(), transfer).catch((error) => {
        throw new Error(`${name} could not be read: ${describe(error)}`);
      }),
    );
  }

  #checked(asset: Asset, prepare: (bytes: Bytes) => Promise<Bytes>, wave: Wave): Promise<Bytes> {
    let letNextCome = () => {};
    this.#waves[wave]?.push(new Promise((resolve) => (letNextCome = resolve)));
    return this.#track(asset.bytes, async (transfer) => {
      transfer.onNearlyHere = letNextCome;
      const cached = await readCached(asset);
      const kept = cached && (await this.#read(cached.body, transfer, asset).catch(() => undefined));
      if (kept && (await isIntact(kept, asset))) return prepare(kept);
      for (const earlier of this.#waves.slice(0, wave)) await Promise.all(earlier);
      let bytes = await this.#fetch(asset.url, transfer, asset);
      if (!(await isIntact(bytes, asset))) {
        bytes = await this.#fetch(asset.url, transfer, asset, true);
        if (!(await isIntact(bytes, asset))) throw new Error(whatIsWrong(bytes, asset));
      }
      const prepared = await prepare(bytes);
      this.#storing.push(keep(asset, prepared));
      return prepared;
    }).finally(letNextCome);
  }

  async #track(total: number, get: (transfer: Transfer) => Promise<Bytes>): Promise<Bytes> {
    const transfer = { loaded: 0, total, done: false };
    this.#transfers.push(transfer);
    const bytes = await get(transfer);
    Object.assign(transfer, { total: transfer.loaded, done: true });
    this.onChange();
    return bytes;
  }

  /** `afresh` gets past a stale copy, in the browser's HTTP cache or in a CDN's. */
  async #fetch(url: string, transfer: Transfer, asset?: Asset, afresh = false): Promise<Bytes> {
    this.hasFetched = true;
    this.onChange();
    const controller = new AbortController();
    const stalled = `nothing arrived for ${STALL_SECONDS} seconds. Check the connection, and try again`;
    const watchdog = this.#onStall(() => controller.abort(new Error(stalled)));
    const address = new URL(url);
    if (afresh && asset) address.searchParams.set("sha256", asset.sha256);
    try {
      return await fetchWhole(
        address.href,
        { cache: afresh ? "reload" : "default", signal: controller.signal },
        (response) => {
          transfer.total ||= Number(response.headers.get("Content-Length"));
          return this.#read(response.body, transfer, asset);
        },
      );
    } catch (error) {
      throw new Error(failure(url, describe(error)));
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

  async #read(body: ReadableStream<Uint8Array> | null, transfer: Transfer, asset?: Asset): Promise<Bytes> {
    let bytes = allocate(asset ? 0 : transfer.total); // an asset's first bytes tell which of its sizes it has
    let length = 0;
    const reader = body?.getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const end = length + next.value.length;
      if (end > bytes.length) {
        const listed = asset ? digestFor(length > 0 ? bytes : next.value, asset).bytes : 0;
        const larger = allocate(end <= listed ? listed : Math.max(end, Math.min(2 * bytes.length, MAX_FILE_BYTES)));
        larger.set(bytes);
        bytes = larger;
      }
      bytes.set(next.value, length);
      length = end;
      // What the browser unpacks on the way counts at its size on the wire.
      const arrived = asset ? Math.round(asset.bytes * Math.min(1, length / digestFor(bytes, asset).bytes)) : length;
      transfer.loaded = Math.max(transfer.loaded, arrived);
      transfer.total = Math.max(transfer.total, arrived);
      if (transfer.loaded >= NEARLY_HERE * transfer.total) transfer.onNearlyHere?.();
      this.#arrivals++;
      this.onChange();
    }
    return bytes.subarray(0, length);
  }
}

function allocate(length: number): Bytes {
  if (length > MAX_FILE_BYTES) throw new RangeError("it is larger than the limit of 2 GB");
  return new Uint8Array(length);
}

async function gunzipIfPacked(bytes: Bytes): Promise<Bytes> {
  if (!isGzip(bytes)) return bytes;
  const packed = new Response(bytes).body as ReadableStream<Bytes>;
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

function whatIsWrong(bytes: Bytes, asset: Asset): string {
  if (startsAsWebPage(bytes)) return failure(asset.url, PAGE_INSTEAD);
  const whole = digestFor(bytes, asset).bytes;
  const short = `it was cut off after ${bytes.length} of ${whole} bytes. Check the connection, or upload the file again`;
  if (bytes.length < whole) return failure(asset.url, short);
  return `${asset.url} is damaged: its SHA-256 is not the one in the site's manifest.json. Upload the site again.`;
}

function startsAsWebPage(bytes: Bytes): boolean {
  return isWebPage(new TextDecoder().decode(bytes.subarray(0, 256)));
}

function failure(url: string, cause: string): string {
  return `The download of ${url} failed: ${cause}.`;
}
