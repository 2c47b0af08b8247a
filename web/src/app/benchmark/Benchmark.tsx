/** The dialog that times the engine on this device. */

import "./benchmark.css";
import { useEffect, useState } from "preact/hooks";
import type { EngineInfo } from "../../engine/types";
import { Dialog } from "../controls/Dialog";
import { Notice } from "../controls/Notice";
import { benchmarking } from "../state/analysis";
import { engine, loading } from "../state/engine";
import { text } from "../text";
import { type BenchmarkRun, benchmark, cancelBenchmark, runBenchmark } from "./run";
import { words } from "./text";

export default function Benchmark() {
  useEffect(() => cancelBenchmark, []);
  const run = benchmark.value;
  const info = loading.value ? undefined : engine.value?.info;
  const report = info && run?.tallies.length ? reportOf(info, run) : undefined;
  return (
    <Dialog heading={text.menu.benchmark} wide={!!report}>
      <p class="muted">{info ? words.about : words.waiting}</p>
      <div class="actions">
        <button
          type="button"
          class={benchmarking.value ? "" : "primary"}
          disabled={!info}
          onClick={benchmarking.value ? cancelBenchmark : runBenchmark}
        >
          {benchmarking.value ? text.cancel : run ? words.again : words.start}
        </button>
        {report && <CopyButton key={report} report={report} />}
      </div>
      {run && <Progress run={run} />}
      {report && (
        <section class="benchmark" aria-label={words.results}>
          <pre>{report}</pre>
        </section>
      )}
    </Dialog>
  );
}

function Progress({ run }: { run: BenchmarkRun }) {
  if (run.failure) return <Notice kind="error">{words.failed(run.failure)}</Notice>;
  if (run.state !== "running") {
    return <p role="status">{run.state === "finished" ? words.finished : words.cancelled}</p>;
  }
  const tally = run.tallies.at(-1);
  const stage = tally ? words.timing(tally.threads) : words.preparing;
  return (
    <div>
      <p role="status">{stage}…</p>
      {tally ? (
        <progress key="counted" aria-label={stage} value={tally.done} max={tally.total} />
      ) : (
        <progress key="endless" aria-label={stage} />
      )}
    </div>
  );
}

/** The button itself says how it went, because the page's remarks lie behind the dialog. */
function CopyButton({ report }: { report: string }) {
  const [label, setLabel] = useState(words.copy);
  async function copy() {
    try {
      await navigator.clipboard.writeText(report);
      setLabel(words.copied);
    } catch {
      setLabel(words.copyFailed);
    }
  }
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {label}
    </button>
  );
}

function reportOf(info: EngineInfo, { tallies, recommendation }: BenchmarkRun): string {
  const device = text.engine.device(info.device, info.provider === "wasm" ? info.threads : undefined);
  const setup = [info.model, device, text.engine.runtime(info.provider, info.precision, info.form)].join("; ");
  return [setup, tallies.map(({ line }) => line).join("\n"), recommendation.join("\n")].join("\n\n").trim();
}
