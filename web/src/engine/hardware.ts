/** What this device offers, and the inference workers on it. pyengine/inference/bridge/ decides how to use them. */

import { Device } from "./device";
import type { Downloads } from "./downloads";
import { describe } from "./errors";
import type { Manifest } from "./manifest";
import type { OrtFiles } from "./requests";
import { Tunings } from "./tunings";
import type { Provider } from "./types";

type Build = "webgpu" | "wasm";

const ASSUMED_GIGABYTES = 4; // only Chromium says how much memory there is

export interface Gpu {
  name: string;
  isSoftware: boolean;
  hasHalf: boolean;
}

/** The adapter that `provider` may use. An explicit "webgpu" gets one, even in software, or an error. */
export async function findGpu(provider: Provider): Promise<Gpu | undefined> {
  if (provider === "wasm") return undefined;
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) {
    if (provider === "auto") return undefined;
    const cause = isSecureContext ? "this browser offers no adapter" : "it needs https or localhost";
    throw new Error(`WebGPU is not available: ${cause}. Use the provider "auto" or "wasm".`);
  }
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = description || `${vendor} ${architecture}`.trim() || "GPU";
  // Chromium lists a software renderer as an ordinary adapter when the system offers it as one.
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i.test(name);
  if (isSoftware && provider === "auto") return undefined;
  return { name, isSoftware, hasHalf: adapter.features.has("shader-f16") };
}

export class Hardware {
  readonly cores = navigator.hardwareConcurrency || 1;
  readonly memory = ((navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_GIGABYTES) * 2 ** 30;
  readonly hasThreads = self.crossOriginIsolated === true;
  readonly gpu: Gpu | undefined;
  readonly software: string;
  readonly tunings: Tunings;
  readonly #workerUrl: string;
  readonly #manifest: Manifest;
  readonly #downloads: Downloads;
  readonly #builds: Partial<Record<Build, OrtFiles>> = {};

  constructor(gpu: Gpu | undefined, workerUrl: string, manifest: Manifest, downloads: Downloads) {
    this.gpu = gpu;
    this.software = [navigator.userAgent, ...Object.values(manifest.files).map(({ sha256 }) => sha256)].join(" ");
    this.tunings = new Tunings(manifest.root);
    this.#workerUrl = workerUrl;
    this.#manifest = manifest;
    this.#downloads = downloads;
  }

  /** Gets the build that is likely to be used, and only that one, and what tuning has found. */
  async prefetch(): Promise<void> {
    await Promise.all([this.#fetch(this.gpu ? "webgpu" : "wasm"), this.tunings.read()]);
  }

  async open(build: Build, workers: number, threads: number): Promise<Device> {
    const files = await this.#fetch(build);
    try {
      return await Device.start(this.#workerUrl, files, workers, threads);
    } catch (error) {
      throw new Error(`onnxruntime-web could not be started: ${describe(error)}`);
    }
  }

  async #fetch(build: Build): Promise<OrtFiles> {
    if (this.#builds[build]) return this.#builds[build];
    const { files } = this.#manifest;
    const script = async (part: "mjs" | "loader") => {
      const asset = files[`ort.${build}.${part}`];
      return { url: asset.url, bytes: await this.#downloads.asset(asset) };
    };
    const [api, loader, wasm] = await Promise.all([
      script("mjs"),
      script("loader"),
      this.#downloads.asset(files[`ort.${build}.wasm`]),
    ]);
    this.#builds[build] = { api, loader, wasm };
    return this.#builds[build];
  }
}
