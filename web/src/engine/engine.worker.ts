/** Hosts Pyodide and our Python package, which does the searching and starts the inference workers. */

import { dropUnlisted } from "./cache";
import { type Bytes, Downloads } from "./downloads";
import { Extras } from "./extras";
import { findGpu, Hardware } from "./hardware";
import type { Manifest } from "./manifest";
import { startPyodide } from "./pyodide";
import { Python } from "./python";
import type { EngineRequests, NetSource } from "./requests";
import { serve } from "./rpc";
import type { EngineInfo, Progress, RecordFile } from "./types";

const PROGRESS_INTERVAL_MS = 50;

const MESSAGES: Record<Progress["stage"], string> = {
  download: "Downloading the engine and the network",
  python: "Starting Python",
  network: "Reading the network",
  graph: "Building and checking the graph",
  ready: "Ready",
};

const downloads = new Downloads();
let starting: Promise<Python> | undefined;
let python: Python;
let extras: Extras;

function startPython(manifest: Manifest): Promise<Python> {
  starting ??= startPyodide(manifest, downloads).then(
    (pyodide) => {
      python = new Python(pyodide);
      extras = new Extras(python, manifest, downloads);
      return python;
    },
    (error) => {
      starting = undefined;
      throw error;
    },
  );
  return starting;
}

function fetchNet(net: NetSource): Promise<Bytes> {
  if ("asset" in net) return downloads.asset(net.asset);
  return "url" in net ? downloads.url(net.url) : downloads.blob(net.blob, net.name);
}

serve<EngineRequests>({
  async start({ manifest, inferenceWorkerUrl, net, humanNet, provider, threads, config }, { emit }) {
    let reportedAt = -Infinity;
    const report = (stage: Progress["stage"]) => {
      const { loaded, total } = downloads.tally;
      reportedAt = performance.now();
      emit({ stage, message: MESSAGES[stage], loaded, total });
    };
    const reportDownloads = () => {
      if (downloads.tally.done) report("python");
      else if (downloads.hasFetched && performance.now() - reportedAt > PROGRESS_INTERVAL_MS) report("download");
    };

    const sources = humanNet ? [net, humanNet] : [net];
    const files = Promise.all(
      sources.map(async (source) => {
        const [, bytes] = await Promise.all([startPython(manifest), fetchNet(source)]);
        return { name: source.name, path: python.adopt(bytes), sha256: "asset" in source ? source.asset.sha256 : null };
      }),
    );
    const preparing = findGpu(provider).then(async (gpu) => {
      const hardware = new Hardware(gpu, inferenceWorkerUrl, manifest, downloads);
      const prepared = hardware.prepare(threads);
      downloads.onChange = reportDownloads; // only now is it known what is to be fetched
      reportDownloads();
      await prepared;
      return hardware;
    });
    void dropUnlisted(manifest);
    const [nets, hardware] = await Promise.all([files, preparing]);
    downloads.onChange = () => {};

    const options = JSON.stringify({ nets, provider, threads, config });
    const info = await python.call<EngineInfo>("start", [hardware, options], {
      emit: (stage) => report(JSON.parse(stage)),
    });
    report("ready");
    return info;
  },

  watchInfo: (_, { emit }) => python.call("watch_info", [], { emit: (json) => emit(JSON.parse(json)) }),

  analyze: (line, call) => python.call("analyze", [line], call),

  gtp: (line, { emit, signal }) => python.call("gtp", [line], { emit: (json) => emit(JSON.parse(json)), signal }),

  benchmark: (options, call) => python.call("benchmark", [JSON.stringify(options)], call),

  review: ({ sgf, options }, call) => python.call("review", [sgf, options], call),

  loss: (request) => python.call("loss", [request]),

  play: (request, { signal }) => python.call("play", [request], { signal }),

  async python(params, { emit, signal }) {
    await extras.provide(params, signal);
    return python.call("script", [params.code, params.globals], { emit: (json) => emit(JSON.parse(json)), signal });
  },

  async readTerms({ manifest, sgf }) {
    await startPython(manifest);
    return python.call("read_terms", [sgf]);
  },

  async writeReview({ manifest, kind, sgf, findings }) {
    await startPython(manifest);
    return python.call("write_review", [kind, sgf, findings]);
  },

  async readRecord({ manifest, bytes, name, encoding }) {
    await startPython(manifest);
    const read = <Result>() =>
      python.call<Result>("read_record", [python.adopt(bytes), name, JSON.stringify({ encoding })]);
    const file = await read<RecordFile | null>();
    if (file) return file;
    await extras.addArchive("chardet");
    return read<RecordFile>();
  },
});
