/** The site's list of its runtime files and networks. */

import { describe } from "../errors";
import type { NetEntry } from "../types";
import { fetchWhole, isWebPage, PAGE_INSTEAD } from "./fetching";

const VERSION = 2;
const TIMEOUT_MS = 30_000;

export interface Digest {
  bytes: number;
  sha256: string;
}

export interface Asset extends Digest {
  url: string;
  /** Of a gzipped file's contents. Some hosts send it as `Content-Encoding: gzip`, and the browser then unpacks it. */
  unpacked?: Digest;
  /** The address of a script's plain copy, for a page whose policy forbids scripts from blobs. */
  script?: string;
}

/** What it takes to start Python. */
export const PYTHON_FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "stdlib",
  "packages",
  "pyengine",
] as const;

/** What it takes to start one build of onnxruntime-web. */
export function ortFiles(build: "wasm" | "webgpu") {
  return [`ort.${build}.mjs`, `ort.${build}.loader`, `ort.${build}.wasm`] as const;
}

export type FileKey = "chardet" | "extras" | (typeof PYTHON_FILES | ReturnType<typeof ortFiles>)[number];

/** One of the site's networks, as KataGo's own file. */
export interface SiteNet extends Asset, NetEntry {
  /** A copy of half the size, whose answers differ a little. It serves only where the engine has chosen the network. */
  compact?: Asset;
}

export interface Manifest {
  /** The site's address, with its final slash. */
  root: string;
  files: Record<FileKey, Asset>;
  nets: SiteNet[];
}

let pinned: Manifest | undefined;

/** Reads the manifest, once, so that an update of the site cannot give this page's code another build's Python. */
export async function fetchManifest(root: string, signal?: AbortSignal): Promise<Manifest> {
  signal?.throwIfAborted();
  if (pinned?.root === root) return pinned;
  const url = new URL("manifest.json", root);
  let listed: Manifest & { version: unknown };
  try {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const init = { cache: "no-cache", signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]) } as const;
    const text = await fetchWhole(url.href, init, (response) => response.text());
    if (isWebPage(text)) throw new Error(PAGE_INSTEAD);
    listed = JSON.parse(text);
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error(`${url} could not be read: ${describe(error)}.`);
  }
  if (listed?.version !== VERSION) {
    throw new Error(`${url} is not a pyengine manifest of version ${VERSION}. Write the site again, then reload.`);
  }
  pinned = resolveManifest(listed, root);
  return pinned;
}

/** Makes every address absolute. */
export function resolveManifest(listed: Manifest, root: string): Manifest {
  const resolve = <A extends Asset>(asset: A): A => ({
    ...asset,
    url: new URL(asset.url, root).href,
    script: asset.script && new URL(asset.script, root).href,
  });
  const files = Object.entries(listed.files).map(([key, asset]) => [key, resolve(asset)]);
  const nets = listed.nets.map((net) => ({ ...resolve(net), compact: net.compact && resolve(net.compact) }));
  return { root, files: Object.fromEntries(files), nets };
}

/** One of the site's networks. */
export function netNamed({ nets }: Manifest, name: string): SiteNet {
  const net = nets.find((each) => each.name === name);
  if (!net) throw new Error(`This site has no network named "${name}".`);
  return net;
}

/** A network's files: KataGo's own, and then any compact copy. */
export function copiesOf(net: SiteNet): Asset[] {
  return net.compact ? [net, net.compact] : [net];
}

/** An address that a caller gave, which is relative to the page. */
export function absoluteUrl(url: string | URL): string {
  return new URL(url, globalThis.document?.baseURI ?? location.href).href;
}

/** The name of the file at an address. */
export function fileName(url: string): string {
  const { protocol, pathname } = new URL(url);
  const name = protocol.startsWith("http") ? pathname.slice(pathname.lastIndexOf("/") + 1) : "";
  try {
    return decodeURIComponent(name) || "the network";
  } catch {
    return name;
  }
}
