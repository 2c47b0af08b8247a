/** How much there is to download, so that a reader can be told before anything is fetched. */

import { isKept } from "./assets/cache";
import { type Asset, ortFiles, PYTHON_FILES } from "./assets/manifest";
import { findMainNet, findNet } from "./client";
import { avoidingCrashes } from "./crashes";
import { findGpu } from "./inference/hardware";
import { checkEngineOptions } from "./options";
import { siteManifest } from "./site";
import type { DownloadSize, EngineOptions } from "./types";

/** What `createEngine` would download with these options. It rejects where that would for want of a network or a GPU. */
export async function downloadSize(options: EngineOptions = {}): Promise<DownloadSize> {
  checkEngineOptions(options, "downloadSize");
  const { humanNet, signal } = options;
  const { provider } = await avoidingCrashes(options);
  const manifest = await siteManifest(signal);
  const nets = [await findMainNet(options, manifest), ...(humanNet === undefined ? [] : [findNet(humanNet, manifest)])];
  const keys = [...PYTHON_FILES, ...ortFiles((await findGpu(provider)) ? "webgpu" : "wasm")];
  const listed = nets.flatMap((source) => ("asset" in source ? [source.asset] : []));
  const size = await sizeOf([...keys.map((key) => manifest.files[key]), ...listed]);
  return { ...size, isComplete: !nets.some((source) => "url" in source) };
}

/** What `readRecord` would download: Python alone. */
export async function readerSize(): Promise<DownloadSize> {
  const { files } = await siteManifest();
  return sizeOf(PYTHON_FILES.map((key) => files[key]));
}

async function sizeOf(assets: Asset[]): Promise<DownloadSize> {
  const kept = await Promise.all(assets.map(isKept));
  const sum = (some: Asset[]) => some.reduce((total, { bytes }) => total + bytes, 0);
  return { bytes: sum(assets), missing: sum(assets.filter((_, i) => !kept[i])), isComplete: true };
}
