/** The stronger networks of an engine whose caller named none. pyengine/lineup.py chooses among them. */

import type { Engine } from "../types";
import { PythonRequest } from "./request";
import { type EngineWorker, workerOf } from "./workers";

interface Connection {
  saveData?: boolean;
  metered?: boolean;
  type?: string;
}

const ALLOW_DOWNLOAD = new PythonRequest<object>("allow_download");
const ANALYSIS_NET = new PythonRequest<{ area: number; fetch: boolean }, string | null>("analysis_net");

/** Whether the browser reports that data is dear. Only those with the Network Information API can. */
export function isMetered(): boolean {
  const { saveData, metered, type } = (navigator as { connection?: Connection }).connection ?? {};
  return Boolean(saveData || metered || type === "cellular");
}

/** Agrees to the download of stronger networks. */
export async function allowDownload(worker: EngineWorker): Promise<void> {
  await ALLOW_DOWNLOAD.call(worker, {});
}

/**
 * The stronger network to analyse a board of so many points with, if one is open and quick enough. With `fetch`, one that
 * is not open is sent for.
 */
export async function analysisNet(engine: Engine, area: number, fetch: boolean): Promise<string | undefined> {
  if (!hasStronger(engine)) return undefined;
  return (await ANALYSIS_NET.call(workerOf(engine), { area, fetch })) ?? undefined;
}

/** Whether an engine could go on to a stronger network. */
export function hasStronger({ info }: Engine): boolean {
  return !!info.stronger && info.stronger.state !== "missing";
}
