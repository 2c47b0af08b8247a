/** The page's side of the engine. All of the work happens in workers. */

import { QueryError } from "./errors";
import { gtp, gtpStream } from "./gtp";
import { absoluteUrl, fileName, type Manifest } from "./manifest";
import { checkBenchmarkOptions, checkCallOptions, checkEngineOptions, isBlob, isPlainObject } from "./options";
import type { NetSource } from "./requests";
import { review } from "./review";
import { runPython } from "./scripting";
import { INFERENCE_WORKER_URL, siteManifest } from "./site";
import { stream } from "./stream";
import type { Action, BenchmarkOptions, CallOptions, Engine, EngineOptions, NetEntry, Progress, Query } from "./types";
import { type EngineWorker, startEngineWorker, workerOf } from "./workers";

let madeUpIds = 0;

/** Downloads what is missing, starts the workers and loads the network. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  checkEngineOptions(options);
  const { provider = "auto", threads, config = {}, onProgress, signal } = options;
  const manifest = await siteManifest(signal);
  const net = findNet(options.net, manifest);
  const humanNet = options.humanNet === undefined ? undefined : findNet(options.humanNet, manifest);
  const params = {
    manifest,
    inferenceWorkerUrl: INFERENCE_WORKER_URL,
    net,
    humanNet,
    provider,
    threads,
    config: { ...config },
  };
  const worker = startEngineWorker();
  try {
    const onEvent = (progress: Progress) => onProgress?.(progress);
    let info = await worker.call("start", params, { onEvent, signal });
    // This call ends only with the worker, and then every other call gives the reason.
    worker.call("watchInfo", undefined, { onEvent: (changed) => (info = changed) }).catch(() => {});
    const engine: Engine = {
      analyze: analyze.bind(undefined, worker) as Engine["analyze"],
      gtp: gtp.bind(undefined, worker),
      gtpStream: gtpStream.bind(undefined, worker),
      review: review.bind(undefined, worker),
      benchmark: benchmark.bind(undefined, worker) as Engine["benchmark"],
      python: runPython.bind(undefined, worker) as Engine["python"],
      get info() {
        return info;
      },
      close: () => worker.close(new Error("The engine was closed.")),
    };
    workerOf.set(engine, worker);
    return engine;
  } catch (error) {
    worker.close(new Error("The engine did not start."));
    throw error;
  }
}

/** The networks that the site carries. The first is the default. */
export async function listNets(): Promise<NetEntry[]> {
  const { nets } = await siteManifest();
  return nets.map(({ name, description, bytes }) => ({ name, description, bytes }));
}

function analyze(worker: EngineWorker, query: Query | Action, options: CallOptions = {}) {
  checkCallOptions("analyze", options);
  if (!isPlainObject(query as unknown)) throw new TypeError("analyze: the query must be a plain object.");
  // The search starts when the first reply is asked for. The caller may have changed its object by then.
  const line = JSON.stringify({ ...query, id: query.id ?? `query-${++madeUpIds}` });
  return parseReplies(
    stream<string>((onEvent, signal) => worker.call("analyze", line, { onEvent, signal }), options.signal),
  );
}

function benchmark(worker: EngineWorker, options: BenchmarkOptions = {}) {
  checkBenchmarkOptions(options);
  const { signal: given, ...params } = options;
  return parseReplies(
    stream<string>((onEvent, signal) => worker.call("benchmark", params, { onEvent, signal }), given),
  );
}

async function* parseReplies(lines: AsyncIterable<string>): AsyncGenerator<unknown, void, void> {
  for await (const line of lines) {
    const reply = JSON.parse(line);
    if ("error" in reply) throw new QueryError(reply);
    yield reply;
  }
}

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
