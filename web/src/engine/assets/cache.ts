/** The site's files in Cache Storage, by their hash. Where it is missing, forbidden or full, nothing is kept. */

import { type Asset, copiesOf, type Manifest, type SiteNet } from "./manifest";

const CACHE_NAME = "pyengine-assets-1";
const OWN_PLACES = /^(runtime\/|nets\/|[^/]*$)/; // a bundler puts the files straight in the root

/** A file's kept copy, if there is one. */
export async function readCached(asset: Asset): Promise<Response | undefined> {
  return withCache((cache) => cache.match(keyOf(asset)));
}

/** The kept copy under an address that `keyOf` gave, or else an error's response. */
export async function readByKey(key: string): Promise<Response> {
  return (await withCache((cache) => cache.match(key))) ?? Response.error();
}

/** Keeps a file. */
export async function keep(asset: Asset, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  // A browser compiles a response only if it says that it is WASM.
  const headers = asset.url.includes(".wasm.") ? { "Content-Type": "application/wasm" } : undefined;
  await withCache((cache) => cache.put(keyOf(asset), new Response(bytes, { headers })));
}

/** Whether a file is kept. */
export async function isKept(asset: Asset): Promise<boolean> {
  return Boolean(await withCache(async (cache) => (await cache.keys(keyOf(asset))).length));
}

/** The copy of a network that costs least to get: KataGo's own file if that is kept, or else the smallest. */
export async function cheapestCopy(net: SiteNet): Promise<Asset> {
  return net.compact && !(await isKept(net)) ? net.compact : net;
}

/** Deletes a file's kept copy. */
export async function forget(asset: Asset): Promise<void> {
  await withCache((cache) => cache.delete(keyOf(asset)));
}

/** Frees what an earlier version of this site left. Other sites' files share the cache, and stay. */
export async function dropUnlisted({ root, files, nets }: Manifest): Promise<void> {
  const listed = new Set([...Object.values(files), ...nets.flatMap(copiesOf)].map(keyOf));
  const isOurs = (url: string) => url.startsWith(root) && OWN_PLACES.test(url.slice(root.length));
  await withCache(async (cache) => {
    for (const { url } of await cache.keys()) {
      if (isOurs(url) && !listed.has(url)) await cache.delete(url);
    }
  });
}

/** The address under which a file is kept. */
export function keyOf(asset: Asset): string {
  return `${asset.url}?sha256=${asset.sha256}`;
}

/** Uses a cache. Undefined if that fails in any way. */
export async function withCache<T>(use: (cache: Cache) => Promise<T>, name = CACHE_NAME): Promise<T | undefined> {
  try {
    return await use(await caches.open(name));
  } catch {
    return undefined;
  }
}
