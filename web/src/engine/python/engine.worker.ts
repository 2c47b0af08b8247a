/** Hosts Pyodide and our Python package, which does the searching and starts the inference workers. */

import { dropUnlisted } from "../assets/cache";
import { type Bytes, Downloads, PROGRESS_INTERVAL_MS } from "../assets/downloads";
import { type Manifest, netNamed } from "../assets/manifest";
import { findGpu, Hardware } from "../inference/hardware";
import type { Progress } from "../types";
import { serve } from "../workers/rpc";
import type { EngineRequests, NetSource } from "./protocol";
import { startPyodide } from "./pyodide";
import { Python } from "./python";

const HANDOVER_MS = 300;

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

function startPython(manifest: Manifest, first?: () => Promise<unknown>): Promise<Python> {
  starting ??= startPyodide(manifest, downloads, first).then(
    (pyodide) => {
      python = new Python(pyodide, manifest, downloads);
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
  async start({ manifest, inferenceWorkerUrl, net, humanNet, choice, provider, threads, config }, { emit, signal }) {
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

    const preparing = findGpu(provider).then(async (gpu) => {
      const hardware = new Hardware(gpu, inferenceWorkerUrl, manifest, downloads);
      const prepared = hardware.prepare(threads);
      downloads.onChange = reportDownloads; // only now is it known what is to be fetched
      reportDownloads();
      await prepared;
      return hardware;
    });
    // Python takes this thread for long, so the inference workers get their files first, unless those are slow to come.
    const handedOver = () =>
      Promise.race([preparing.catch(() => {}), new Promise((done) => setTimeout(done, HANDOVER_MS))]);
    const sources = humanNet ? [net, humanNet] : [net];
    const files = Promise.all(
      sources.map(async (source) => {
        const [, bytes] = await Promise.all([startPython(manifest, handedOver), fetchNet(source)]);
        // A compact copy has the same graph as its original, and is known by that one's hash.
        const sha256 = "asset" in source ? netNamed(manifest, source.name).sha256 : null;
        return { name: source.name, path: python.adopt(bytes), sha256 };
      }),
    );
    void dropUnlisted(manifest);
    const [nets, hardware] = await Promise.all([files, preparing]);
    downloads.onChange = () => {};

    const options = JSON.stringify({ nets, choice, provider, threads, config });
    const info = await python.call("start", options, { emit: (stage) => report(JSON.parse(stage)), signal }, hardware);
    report("ready");
    return info;
  },

  async python({ name, json, file, manifest }, call) {
    if (manifest) await startPython(manifest);
    return python.call(name, json, call, ...(file ? [python.adopt(file)] : []));
  },
});
