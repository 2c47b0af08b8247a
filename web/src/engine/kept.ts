/** The site's files that this browser keeps, for a settings screen and for use offline. None of it needs an engine. */

import { cheapestCopy, forget, isKept } from "./assets/cache";
import { Downloads } from "./assets/downloads";
import { copiesOf, netNamed, ortFiles, PYTHON_FILES } from "./assets/manifest";
import { findGpu } from "./inference/hardware";
import { siteManifest } from "./site";
import type { NetEntry } from "./types";

export interface KeptNet extends NetEntry {
  /** Whether it would start without a download when it is named. */
  isKept: boolean;
  /** The same when the engine chooses it, for which a compact copy will do. */
  isAnyCopyKept: boolean;
}

/** The site's networks, and what is kept of each. */
export async function listKeptNets(): Promise<KeptNet[]> {
  const { nets } = await siteManifest();
  return Promise.all(
    nets.map(async (net) => ({
      name: net.name,
      description: net.description,
      bytes: net.bytes,
      isKept: await isKept(net),
      isAnyCopyKept: await isKept(await cheapestCopy(net)),
    })),
  );
}

/** An engine that uses the network goes on working. */
export async function deleteKeptNet(name: string): Promise<void> {
  await Promise.all(copiesOf(netNamed(await siteManifest(), name)).map(forget));
}

/**
 * Downloads whatever is missing to read any record offline, and for an engine with a stored network to start, on this
 * device's GPU and without.
 *
 * Resolves to whether the browser has kept it all, and rejects if a download fails.
 */
export async function fetchRuntime(): Promise<boolean> {
  const manifest = await siteManifest();
  const hasGpu = await findGpu("auto");
  const keys = [...PYTHON_FILES, "chardet", ...ortFiles("wasm"), ...(hasGpu ? ortFiles("webgpu") : [])] as const;
  const needed = keys.map((key) => manifest.files[key]);
  const kept = await Promise.all(needed.map(isKept));
  const downloads = new Downloads();
  await Promise.all(needed.filter((_, i) => !kept[i]).map((asset) => downloads.asset(asset)));
  await downloads.stored();
  return (await Promise.all(needed.map(isKept))).every(Boolean);
}
