import { useEffect, useState } from "preact/hooks";
import type { EngineInfo } from "../../engine/types";
import { type BenchmarkRun, benchmark, benchmarking, cancelBenchmark, runBenchmark } from "../state/benchmark";
import { engine, loading } from "../state/engine";
import { text } from "../text";
import { Notice } from "./Notices";

export function Benchmark() {
  useEffect(() => cancelBenchmark, []);
  const run = benchmark.value;
  const info = loading.value ? undefined : engine.value?.info;
  const report = info && run?.tallies.length ? reportOf(info, run) : undefined;
  return (
    <>
      <p class="muted">{info ? text.benchmark.about : text.benchmark.waiting}</p>
      <div class="actions">
        <button
          type="button"
          class={benchmarking.value ? "" : "primary"}
          disabled={!info}
          onClick={benchmarking.value ? cancelBenchmark : runBenchmark}
        >
          {benchmarking.value ? text.benchmark.cancel : run ? text.benchmark.again : text.benchmark.start}
        </button>
        {report && <CopyButton key={report} report={report} />}
      </div>
      {run && <Progress run={run} />}
      {report && (
        <section class="benchmark" aria-label={text.benchmark.results}>
          <pre>{report}</pre>
        </section>
      )}
    </>
  );
}

function Progress({ run }: { run: BenchmarkRun }) {
  if (run.failure) return <Notice kind="error">{text.benchmark.failed(run.failure)}</Notice>;
  if (run.state !== "running") {
    return <p role="status">{run.state === "finished" ? text.benchmark.finished : text.benchmark.cancelled}</p>;
  }
  const tally = run.tallies.at(-1);
  const stage = tally ? text.benchmark.timing(tally.threads) : text.benchmark.preparing;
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
  const [label, setLabel] = useState(text.benchmark.copy);
  async function copy() {
    try {
      await navigator.clipboard.writeText(report);
      setLabel(text.benchmark.copied);
    } catch {
      setLabel(text.benchmark.copyFailed);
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
