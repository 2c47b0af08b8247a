/** The page's side of the engine. All of the work happens in workers. */

import { cheapestCopy } from "./assets/cache";
import { absoluteUrl, fileName, type Manifest, netNamed } from "./assets/manifest";
import { avoidingCrashes, markGpuAttempt } from "./crashes";
import { checkEngineOptions, isBlob } from "./options";
import type { NetSource } from "./python/protocol";
import { analyze } from "./requests/analysis";
import { benchmark } from "./requests/benchmark";
import { gtp, gtpStream } from "./requests/gtp";
import { allowDownload, isMetered } from "./requests/networks";
import { PythonRequest } from "./requests/request";
import { review } from "./requests/review";
import { runPython } from "./requests/scripting";
import { engineWorkers, startEngineWorker } from "./requests/workers";
import { INFERENCE_WORKER_URL, siteManifest } from "./site";
import type { Engine, EngineInfo, EngineOptions, NetEntry, Progress } from "./types";

/** Reports every change. It ends only with the worker, and then every other call gives the reason. */
const WATCH_INFO = new PythonRequest<object, never, EngineInfo>("watch_info");

/** Downloads what is missing, starts the workers and loads the network. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  checkEngineOptions(options);
  const { onProgress, onInfo, signal } = options;
  const config = { ...options.config };
  const [manifest, { provider, threads, warnings }] = await Promise.all([
    siteManifest(signal),
    avoidingCrashes(options),
  ]);
  const net = await findMainNet(options, manifest);
  const humanNet = options.humanNet === undefined ? undefined : findNet(options.humanNet, manifest);
  const choice =
    options.net === undefined ? { nets: manifest.nets, mayDownload: options.autoDownload ?? !isMetered() } : undefined;
  const params = {
    manifest,
    inferenceWorkerUrl: INFERENCE_WORKER_URL,
    net,
    humanNet,
    choice,
    provider,
    threads,
    config,
  };
  const worker = startEngineWorker();
  const attempt = markGpuAttempt(provider);
  const close = (reason: string) => {
    attempt.end();
    worker.close(new Error(reason));
  };
  let info: EngineInfo;
  const setInfo = (told: EngineInfo) => (info = { ...told, warnings: [...warnings, ...told.warnings] });
  try {
    const onEvent = (progress: Progress) => onProgress?.(progress);
    attempt.started(setInfo(JSON.parse(await worker.call("start", params, { onEvent, signal }))).provider);
  } catch (error) {
    close("The engine did not start.");
    throw error;
  }
  function tell(told: EngineInfo) {
    setInfo(told);
    onInfo?.(info);
  }
  WATCH_INFO.call(worker, {}, { onEvent: tell }).catch(() => {});
  const engine: Engine = {
    analyze: analyze.bind(undefined, worker) as Engine["analyze"],
    gtp: gtp.bind(undefined, worker),
    gtpStream: gtpStream.bind(undefined, worker),
    review: review.bind(undefined, worker),
    benchmark: benchmark.bind(undefined, worker),
    python: runPython.bind(undefined, worker) as Engine["python"],
    allowDownload: allowDownload.bind(undefined, worker),
    get info() {
      return info;
    },
    close: () => close("The engine was closed."),
  };
  engineWorkers.set(engine, worker);
  return engine;
}

/** The networks that the site carries. The first is the default. */
export async function listNets(): Promise<NetEntry[]> {
  const { nets } = await siteManifest();
  return nets.map(({ name, description, bytes }) => ({ name, description, bytes }));
}

/** Finds where the network that an engine starts with comes from. */
export async function findMainNet({ net, compact }: EngineOptions, manifest: Manifest): Promise<NetSource> {
  const source = findNet(net, manifest);
  return compact ? { ...source, asset: await cheapestCopy(netNamed(manifest, source.name)) } : source;
}

/** Finds where a network comes from: the site, another address or the caller's own file. */
export function findNet(net: EngineOptions["net"], { nets }: Manifest): NetSource {
  if (isBlob(net)) return { name: (net as Partial<File>).name || "the network", blob: net };
  const named = net === undefined ? nets[0] : nets.find(({ name }) => name === net);
  if (named) return { name: named.name, asset: named };
  if (net === undefined || !/[./:]/.test(String(net))) {
    const problem = net === undefined ? "no default network" : `no network named "${net}"`;
    const offer = nets.map(({ name }) => name).join(", ") || "none";
    throw new Error(`This site has ${problem}. It carries: ${offer}. A network file can also be given by its address.`);
  }
  const url = absoluteUrl(net);
  const asset = nets.find((listed) => listed.url === url);
  return asset ? { name: asset.name, asset } : { name: fileName(url), url };
}
