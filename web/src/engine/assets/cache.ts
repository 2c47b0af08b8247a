/** The site's files in Cache Storage, by their hash. Where it is missing, forbidden or full, nothing is kept. */

import type { Asset, Manifest } from "./manifest";

const CACHE_NAME = "pyengine-assets-1";
const OWN_PLACES = /^(runtime\/|nets\/|[^/]*$)/; // a bundler puts the files straight in the root

/** A file's kept copy, if there is one. */
export async function readCached(asset: Asset): Promise<Response | undefined> {
  return withCache((cache) => cache.match(keyOf(asset)));
}

/** Keeps a file. */
export async function keep(asset: Asset, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  await withCache((cache) => cache.put(keyOf(asset), new Response(bytes)));
}

/** Whether a file is kept. */
export async function isKept(asset: Asset): Promise<boolean> {
  return Boolean(await withCache(async (cache) => (await cache.keys(keyOf(asset))).length));
}

/** Deletes a file's kept copy. */
export async function forget(asset: Asset): Promise<void> {
  await withCache((cache) => cache.delete(keyOf(asset)));
}

/** Frees what an earlier version of this site left. Other sites' files share the cache, and stay. */
export async function dropUnlisted({ root, files, nets }: Manifest): Promise<void> {
  const listed = new Set([...Object.values(files), ...nets].map(keyOf));
  const isOurs = (url: string) => url.startsWith(root) && OWN_PLACES.test(url.slice(root.length));
  await withCache(async (cache) => {
    for (const { url } of await cache.keys()) {
      if (isOurs(url) && !listed.has(url)) await cache.delete(url);
    }
  });
}

function keyOf(asset: Asset): string {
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
