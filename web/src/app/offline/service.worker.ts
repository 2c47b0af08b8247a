/**
 * Serves one build of the page, whole, from the cache.
 *
 * A new build takes over only when no tab is using the old one, so a tab never gets files of two builds. The runtimes
 * and networks pass by: the engine keeps those itself, by their hash.
 */

import { isKept, keep, readByKey } from "../../engine/assets/cache";
import { Downloads } from "../../engine/assets/downloads";
import { type Asset, type Manifest, resolveManifest } from "../../engine/assets/manifest";

/** pyengine/hosting/site.py writes it above this script: each file of the page, with its SHA-256. */
declare const BUILD: { id: string; files: Record<string, string> };

interface WorkerEvent extends MessageEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// TypeScript cannot have its types for pages and for service workers in one project.
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const ROOT = self.registration.scope;
/** Several sites may share an origin, and with it the caches. */
const FAMILY = `pyengine-page-1 ${ROOT} `;
const CACHE = FAMILY + BUILD.id;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event)));
self.addEventListener("fetch", (event) => {
  const [address = ""] = event.request.url.split(/[?#]/);
  const name = address.slice(ROOT.length) || "index.html";
  if (event.request.method === "GET" && address.startsWith(ROOT) && Object.hasOwn(BUILD.files, name))
    event.respondWith(serve(name, event.request));
  // See compiled.ts.
  else if (event.request.cache === "only-if-cached" && name.startsWith("runtime/"))
    event.respondWith(readByKey(event.request.url));
});

async function serve(name: string, request: Request): Promise<Response> {
  const kept = await caches.match(ROOT + name, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  if (kept) return kept;
  // The cache has been emptied. If the site has moved on too, this build is gone, and the new one is whole.
  const fetched = await download(name).catch(() => undefined);
  if (!fetched) return fetch(request);
  caches
    .open(CACHE)
    .then((cache) => cache.put(ROOT + name, fetched))
    .catch(() => {});
  return fetched.clone();
}

/** If anything fails, the browser drops this worker and tries again on a later visit. */
async function install(): Promise<void> {
  const names = Object.keys(BUILD.files);
  const files = await Promise.all(names.map(async (name) => [ROOT + name, await download(name)] as const));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
  // They wait in this cache, because the old build's engine clears its own of what it does not know.
  const downloads = new Downloads();
  for (const asset of await successors()) await cache.put(asset.url, new Response(await downloads.asset(asset)));
}

async function activate(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const asset of assetsOf(await manifestIn(CACHE)).values()) {
    const waiting = await cache.match(asset.url);
    if (!waiting) continue;
    await keep(asset, new Uint8Array(await waiting.arrayBuffer()));
    await cache.delete(asset.url);
  }
  // A still newer build may be installing, so only those that were there before this one go.
  const all = await builds();
  await Promise.all(all.slice(0, all.indexOf(CACHE)).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The page asks for this when the user wants the update now. It is told if other tabs stand in the way. */
async function takeOverIfAlone({ source }: WorkerEvent): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(ROOT)).length > 1) source?.postMessage("other-tabs");
  else await self.skipWaiting();
}

/** With the host's headers, among them those that isolate the page. */
async function download(name: string): Promise<Response> {
  for (const cache of ["force-cache", "reload"] as const) {
    const response = await fetch(ROOT + name, { cache });
    const bytes = await response.arrayBuffer();
    if (!response.ok || !(await belongs(name, bytes))) continue;
    const headers = new Headers(response.headers);
    for (const header of ["Content-Encoding", "Content-Length"]) headers.delete(header);
    // A new one, because a page cannot be answered with a response that came through a redirect.
    return new Response(bytes, { headers });
  }
  throw new Error(`${ROOT}${name} is missing, or is not of this build.`);
}

async function belongs(name: string, bytes: ArrayBuffer): Promise<boolean> {
  if (name.endsWith(".html")) {
    // Some hosts add to a page, so it is known by the files that it names.
    const named = new TextDecoder().decode(bytes).match(/assets\/[\w.-]+/g);
    if (named?.every((file) => Object.hasOwn(BUILD.files, file))) return true;
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === BUILD.files[name];
}

/** In the order in which they were installed. */
async function builds(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY));
}

/** This build's versions of the engine's files that the user has. Without them an update would not start offline. */
async function successors(): Promise<Asset[]> {
  const oldest = (await builds()).find((name) => name !== CACHE);
  const before = assetsOf(oldest ? await manifestIn(oldest) : undefined);
  const needed = new Map<string, Asset>();
  for (const [role, asset] of assetsOf(await manifestIn(CACHE))) {
    const old = before.get(role);
    if (old && old.sha256 + old.url !== asset.sha256 + asset.url && (await isKept(old))) needed.set(asset.url, asset);
  }
  return [...needed.values()];
}

async function manifestIn(cacheName: string): Promise<Manifest | undefined> {
  const response = await caches.match(`${ROOT}manifest.json`, { cacheName, ignoreVary: true });
  return response && resolveManifest(await response.json(), ROOT);
}

/** By the part that each plays. */
function assetsOf(manifest: Manifest | undefined): Map<string, Asset> {
  const { files = {}, nets = [] } = manifest ?? {};
  const first = nets.slice(0, 1).map((net) => ["the first network", net] as const);
  return new Map([
    ...Object.entries<Asset>(files),
    ...nets.map((net) => [`network ${net.name}`, net] as const),
    ...nets.flatMap(({ name, compact }) => (compact ? [[`compact ${name}`, compact] as const] : [])),
    ...first,
  ]);
}
