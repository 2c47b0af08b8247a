import type { Progress } from "../../engine/types";
import { FileButton } from "../controls/FileButton";
import { Notice } from "../controls/Notice";
import { engine, loadFailure, loading, startEngine } from "../state/engine";
import { dialog } from "../state/view";
import { text } from "../text";
import { showSettings } from "./dialogs";

/** On the page, unless a dialog covers it. */
export function EngineStatus() {
  return dialog.value ? null : <Status offerChoice />;
}

export function Status({ offerChoice = false }) {
  if (loading.value) return <Loading progress={loading.value.progress} />;
  const failure = loadFailure.value;
  if (failure) {
    const dismiss = () => {
      loadFailure.value = undefined;
    };
    return (
      <Notice kind="error" onRetry={failure.retry} onDismiss={engine.value && dismiss}>
        {text.engine.failed(failure.reason)} {engine.value && text.engine.kept(engine.value.info.net)}
        {offerChoice && (
          <button type="button" class="link" onClick={() => showSettings()}>
            {text.engine.chooseOther}
          </button>
        )}
      </Notice>
    );
  }
  if (engine.value) return null;
  return (
    <Notice kind="info">
      <p>{text.engine.needsFile}</p>
      {offerChoice && <FileButton label={text.engine.chooseFile} onFile={startEngine} />}
    </Notice>
  );
}

/** The bar has a length only while bytes arrive, because the other stages cannot tell how far they are. */
function Loading({ progress }: { progress: Progress | undefined }) {
  const stage = progress ? text.stages[progress.stage] : text.engine.starting;
  const counted = progress && progress.loaded < progress.total;
  return (
    <div class="card notice info loading">
      <div class="message">
        <span role="status">{stage}…</span>
        {counted && <span class="muted">{text.engine.bytes(progress.loaded, progress.total)}</span>}
        {counted ? (
          <progress key="counted" aria-label={stage} value={progress.loaded} max={progress.total} />
        ) : (
          <progress key="endless" aria-label={stage} />
        )}
      </div>
    </div>
  );
}
