/** How a mode gets the engine: the reader is asked first, and every failure is shown. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { megabytes } from "../../common/format";
import { describe, QueryError } from "../../engine/errors";
import type { Terms } from "../../engine/requests/terms";
import type { Engine } from "../../engine/types";
import type { SharedEngine } from "../engines";
import type { Host } from "../host";
import type { Study } from "../study";
import { Failure } from "./Failure";

export type Job = (engine: Engine, terms: Terms, stop: AbortSignal) => Promise<void>;

/**
 * Runs the job once the engine is there and while the board is in sight, and afresh when a dependency changes.
 *
 * Returns what to show while it cannot run: the offer to download, the progress, or a failure. `asked` says that the
 * reader has done something that calls for the engine, which then starts at once if it has nothing to download.
 */
export function useEngine(
  study: Study,
  asked: boolean,
  job: Job | undefined,
  dependencies: unknown[],
): JSX.Element | null {
  const { host } = study;
  const [shared, inSight, words] = [host.engine.value, host.inSight.value, host.words.value];
  const engine = shared?.running.value;
  const trouble = useSignal<{ error: unknown } | undefined>(undefined);
  const attempt = useSignal(0);

  useEffect(() => {
    trouble.value = undefined;
    if (!engine || !job || !inSight) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    study
      .settleTerms()
      .then((terms) => (signal.aborted ? undefined : job(engine, terms, signal)))
      .catch((error) => {
        if (signal.aborted || shared?.diedOf(error)) return;
        trouble.value = { error };
        host.report(describe(error));
      });
    return () => controller.abort();
  }, [study, engine, inSight, !job, attempt.value, ...dependencies]);

  function retry() {
    // A refused query leaves the engine usable. After any other failure it is started afresh.
    if (trouble.value?.error instanceof QueryError) attempt.value++;
    else shared?.close();
    start(host);
  }

  if (!job) return null;
  if (!shared) return <p class="muted">{words.engine.absent}</p>;
  if (!engine) return <Gate host={host} shared={shared} asked={asked} />;
  if (!trouble.value) return null;
  return <Failure words={words} message={words.engine.stopped(describe(trouble.value.error))} onRetry={retry} />;
}

function start(host: Host): void {
  host.startEngine().catch(() => {}); // the failure is in the shared engine's state
}

function Gate({ host, shared, asked }: { host: Host; shared: SharedEngine; asked: boolean }) {
  const [words, inSight] = [host.words.value, host.inSight.value];
  const [size, starting, failure] = [shared.size.value, shared.starting.value, shared.failure.value];
  const declined = useSignal(false);
  const isAtHand = size?.missing === 0 && size.isComplete;

  useEffect(() => {
    if (failure) host.report(failure);
    else if (starting || !inSight) return;
    else if (!size) host.measureEngine();
    else if (asked && isAtHand && !declined.value) start(host);
  }, [shared, size, failure, !starting, inSight, asked]);

  function cancel() {
    declined.value = true;
    shared.close();
  }

  // Until the size has been shown, trying again must not start the download.
  const retry = () => (shared.wasStarted ? start(host) : shared.close());
  if (failure) return <Failure words={words} message={words.engine.stopped(failure)} onRetry={retry} />;
  const { stage = isAtHand ? "python" : "download", loaded = 0, total = 0 } = starting?.progress ?? {};
  const isCounting = stage === "download" && total > 0;
  const cost = size && !isAtHand && megabytes(size.missing) + (size.isComplete ? "" : " +");
  // The same button in both states, so that the keyboard's focus stays on it.
  return (
    <div class="gate">
      {starting ? (
        <div role="status">
          {words.stages[stage]}
          <span aria-hidden="true">{isCounting ? ` ${megabytes(loaded)} / ${megabytes(total)}` : "…"}</span>
          <progress aria-label={words.stages[stage]} value={isCounting ? loaded / total : undefined} />
        </div>
      ) : (
        <div class="muted">{cost ? words.engine.offer : words.engine.local}</div>
      )}
      {(size || starting) && (
        <button type="button" class={starting ? "" : "primary"} onClick={starting ? cancel : () => start(host)}>
          {starting ? words.engine.cancel : cost ? words.engine.download(cost) : words.engine.start}
        </button>
      )}
    </div>
  );
}
