/** Runs the check of a device, and writes its report. */

import { createEngine, listNets } from "../engine";
import { describe } from "../engine/errors";
import { checkDevice, type SetupCheck } from "../engine/requests/check";
import type { Engine, EngineInfo, EngineOptions } from "../engine/types";
import type { CheckOptions } from "./options";

/** docs/hardware.md describes it. */
export interface Report {
  readonly version: 1;
  readonly browser: string;
  readonly cores: number;
  readonly isolated: boolean;
  /** What the engine chose by itself. */
  readonly engine?: EngineInfo;
  readonly board?: [number, number];
  readonly setups: readonly SetupCheck[];
  /** Of a search with the engine's own choice. */
  readonly visitsPerSecond?: number;
  /** What ended the check early. */
  readonly failure?: string;
  readonly done: boolean;
}

const USUAL_NET = "b10c384";
const SEARCH_SECONDS_PER_TIMING = 3;

/** The engine that a check starts: with the network that reviews use, unless another is asked for. */
export async function engineOptions({ net, software }: CheckOptions): Promise<EngineOptions> {
  const usual = (await listNets()).find(({ name }) => name === USUAL_NET)?.name;
  // Tuning would share the device with what is being timed.
  return { net: net ?? usual, provider: software ? "webgpu" : "auto", config: { onnxAutoTune: false } };
}

/** Runs the check, and tells of the report whenever it has grown. Resolves to the last, which says if it failed. */
export async function runCheck(options: CheckOptions, onReport: (report: Report) => void): Promise<Report> {
  const { userAgent: browser, hardwareConcurrency: cores } = navigator;
  let report: Report = { version: 1, browser, cores, isolated: crossOriginIsolated, setups: [], done: false };
  function add(more: Partial<Report>) {
    report = { ...report, ...more };
    onReport(report);
  }
  let engine: Engine | undefined;
  try {
    add({});
    engine = await createEngine(await engineOptions(options));
    add({ engine: engine.info });
    const { batches, seconds } = options;
    const board = await checkDevice(engine, { batches, seconds }, (each) => add({ setups: [...report.setups, each] }));
    const visitsPerSecond = await searchSpeed(engine, board, SEARCH_SECONDS_PER_TIMING * seconds);
    add({ board, visitsPerSecond, engine: engine.info, done: true });
  } catch (error) {
    add({ failure: describe(error), done: true });
  } finally {
    engine?.close();
  }
  return report;
}

async function searchSpeed(engine: Engine, [boardXSize, boardYSize]: [number, number], maxTime: number) {
  const query = { boardXSize, boardYSize, rules: "japanese", moves: [["B", "C4"] as const], maxVisits: 1e9 };
  const started = performance.now();
  let visits = 0;
  for await (const reply of engine.analyze({ ...query, overrideSettings: { maxTime } })) {
    if ("rootInfo" in reply) visits = reply.rootInfo.visits;
  }
  return Math.round((10_000 * visits) / (performance.now() - started)) / 10;
}

/** Sends a report to a server. It goes as plain text, which needs no preflight. */
export async function postReport(url: string, report: Report): Promise<void> {
  const { ok, status } = await fetch(url, { method: "POST", body: JSON.stringify(report) });
  if (!ok) throw new Error(`it answered ${status}`);
}
