import { useSignal } from "@preact/signals";
import { Notice } from "../controls/Notice";
import { KeepingNotices } from "../library/KeepingNotices";
import { engineWarnings, failure, retryAnalysis } from "../state/analysis";
import { reading } from "../state/files";
import { announcement, problem, remark } from "../state/notices";
import { entries, game } from "../state/study";
import { text } from "../text";

export function Notices() {
  function dismissProblem() {
    problem.value = undefined;
  }
  return (
    <>
      {reading.value !== undefined && (
        <Notice kind="info">
          {text.file.reading(reading.value)}
          <progress aria-label={text.file.reading(reading.value)} />
        </Notice>
      )}
      {problem.value && (
        <Notice kind="error" onRetry={problem.value.retry} onDismiss={dismissProblem}>
          {problem.value.message}
        </Notice>
      )}
      {failure.value && (
        <Notice kind="error" onRetry={retryAnalysis}>
          {text.engine.stopped(failure.value.message)}
        </Notice>
      )}
      <KeepingNotices />
      <Warnings
        heading={text.file.warnings}
        warnings={entries.value.find((entry) => entry.game === game.value)?.warnings}
      />
      <Warnings heading={text.engine.warnings} warnings={engineWarnings.value} />
    </>
  );
}

function Warnings({ heading, warnings }: { heading: string; warnings: readonly string[] | undefined }) {
  const dismissed = useSignal<readonly string[] | undefined>(undefined);
  if (!warnings?.length || dismissed.value === warnings) return null;
  function dismiss() {
    dismissed.value = warnings;
  }
  return (
    <Notice kind="warning" onDismiss={dismiss}>
      <strong>{heading}</strong>
      <ul>
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function Toast() {
  return (
    <>
      <div class="toast" role="status">
        {remark.value && <p>{remark.value}</p>}
      </div>
      <div class="unseen announcement" role="status">
        {announcement.value}
      </div>
    </>
  );
}
