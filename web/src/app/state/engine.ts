/** Starting the engine and changing its network. The old one is closed only once the new one works. */

import { batch, signal } from "@preact/signals";
import { createEngine, listNets } from "../../engine";
import { describe } from "../../engine/errors";
import type { Engine, NetEntry, Progress } from "../../engine/types";

const CONFIG = { reportAnalysisWinratesAs: "BLACK", maxBoardSizeForNNBuffer: 50 };

export const engine = signal<Engine | undefined>(undefined);
export const siteNets = signal<readonly NetEntry[]>([]);
/** Set while an engine is starting; it has no progress until the first report. */
export const loading = signal<{ progress?: Progress } | undefined>({});
export const loadFailure = signal<{ reason: string; retry: () => void } | undefined>(undefined);

let starting = new AbortController();
let chosen: string | File | undefined;

/** With no argument: the network that is in use, afresh, or else the site's first, if it has any. */
export async function startEngine(net = chosen): Promise<void> {
  starting.abort();
  starting = new AbortController();
  const { signal: stop } = starting;
  loading.value = {};
  loadFailure.value = undefined;
  try {
    if (!net) siteNets.value = await listNets();
    const wanted = net ?? siteNets.value[0]?.name;
    if (wanted) await replaceEngine(wanted, stop);
  } catch (error) {
    if (!stop.aborted) loadFailure.value = { reason: describe(error), retry: () => startEngine(net) };
  }
  if (!stop.aborted) loading.value = undefined;
}

async function replaceEngine(net: string | File, stop: AbortSignal): Promise<void> {
  function onProgress(progress: Progress) {
    if (!stop.aborted) loading.value = { progress };
  }
  const started = await createEngine({ net, config: CONFIG, onProgress, signal: stop });
  if (stop.aborted) return started.close();
  const old = engine.value;
  chosen = net;
  batch(() => {
    engine.value = started;
    loading.value = undefined;
  });
  old?.close();
}
