/** Where the engine's files are. In the npm package, pyengine/hosting/npm.py writes a module in this one's place. */

import { fetchManifest, type Manifest } from "./assets/manifest";
import inferenceWorkerUrl from "./inference/inference.worker?worker&url";
import engineWorkerUrl from "./python/engine.worker?worker&url";

export const ENGINE_WORKER_URL = new URL(engineWorkerUrl, import.meta.url).href;
export const INFERENCE_WORKER_URL = new URL(inferenceWorkerUrl, import.meta.url).href;
/** This module may be bundled into the root or into assets/, but a worker is always in assets/. */
export const SITE_ROOT = new URL("..", ENGINE_WORKER_URL).href;
/** The npm package has no app. */
export const APP_URL: string | null = SITE_ROOT;

/** The manifest of the site that this script came from. */
export function siteManifest(signal?: AbortSignal): Promise<Manifest> {
  return fetchManifest(SITE_ROOT, signal);
}
