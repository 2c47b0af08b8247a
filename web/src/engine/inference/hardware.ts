/** What this device offers, and the inference workers on it. pyengine/inference/bridge/ decides how to use them. */

import { type Downloads, WAVES } from "../assets/downloads";
import type { Manifest } from "../assets/manifest";
import { StoredText } from "../assets/stored";
import { describe } from "../errors";
import type { Provider } from "../types";
import { closeWorker, type Starting, startWorker, WorkerPool } from "./pool";
import type { OrtFiles } from "./protocol";

type Build = "webgpu" | "wasm";

const ASSUMED_GIGABYTES = 4; // only Chromium says how much memory there is
const MOST_SPARES = 4;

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

/** The cores, the memory and the GPU, and a way to start workers on them. */
export class Hardware {
  readonly cores = navigator.hardwareConcurrency || 1;
  readonly memory = ((navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_GIGABYTES) * 2 ** 30;
  readonly hasThreads = self.crossOriginIsolated === true && "SharedArrayBuffer" in self; // WebKitGTK has only the one
  readonly gpu: Gpu | undefined;
  readonly software: string;
  /** What self-tuning has found, and which graphs have given the known answer. */
  readonly tunings: StoredText;
  readonly passes: StoredText;
  readonly #workerUrl: string;
  readonly #manifest: Manifest;
  readonly #downloads: Downloads;
  #spares: Starting[] = [];

  constructor(gpu: Gpu | undefined, workerUrl: string, manifest: Manifest, downloads: Downloads) {
    this.gpu = gpu;
    this.software = [navigator.userAgent, ...Object.values(manifest.files).map(({ sha256 }) => sha256)].join(" ");
    this.tunings = new StoredText(`${manifest.root}tuning.json`);
    this.passes = new StoredText(`${manifest.root}passes.json`);
    this.#workerUrl = workerUrl;
    this.#manifest = manifest;
    this.#downloads = downloads;
  }

  /**
   * Gets the build that is likely to be used, and only that one, and what is stored.
   *
   * It also starts spares: the workers that Python is likely to ask for, so that they come up while Python does.
   */
  async prepare(threads = this.cores): Promise<void> {
    const files = this.#fetch(this.#likelyBuild);
    const length = this.gpu ? 1 : Math.min(threads, MOST_SPARES);
    this.#spares = Array.from({ length }, () => startWorker(this.#workerUrl, files, 1));
    await Promise.all([files, this.tunings.read(), this.passes.read()]);
  }

  async open(build: Build, count: number, threads: number): Promise<WorkerPool> {
    const starting = build === this.#likelyBuild && threads === 1 ? this.#spares.splice(0, count) : [];
    for (const { worker } of this.#spares.splice(0)) closeWorker(worker);
    if (starting.length < count) {
      const files = this.#fetch(build); // from the cache again, since holding it would cost 15 MB or more
      while (starting.length < count) starting.push(startWorker(this.#workerUrl, files, threads));
    }
    try {
      return await WorkerPool.of(starting);
    } catch (error) {
      throw new Error(`onnxruntime-web could not be started: ${describe(error)}`);
    }
  }

  get #likelyBuild(): Build {
    return this.gpu ? "webgpu" : "wasm";
  }

  async #fetch(build: Build): Promise<OrtFiles> {
    const { files } = this.#manifest;
    const script = async (part: "mjs" | "loader") => {
      const asset = files[`ort.${build}.${part}`];
      return { url: asset.script as string, bytes: await this.#downloads.unpacked(asset, WAVES.onnxruntime) };
    };
    const [api, loader, wasm] = await Promise.all([
      script("mjs"),
      script("loader"),
      this.#downloads.unpacked(files[`ort.${build}.wasm`], WAVES.onnxruntime),
    ]);
    return { api, loader, wasm };
  }
}
