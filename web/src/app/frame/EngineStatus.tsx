/** What the page says while the engine loads, or cannot. */

import { Stronger } from "../../common/Stronger";
import type { Progress } from "../../engine/types";
import { FileButton } from "../controls/FileButton";
import { Notice } from "../controls/Notice";
import {
  allowDownload,
  dismissLoadFailure,
  engine,
  engineInfo,
  loadFailure,
  loading,
  startEngine,
} from "../state/engine";
import { text } from "../text";

/** How the engine's start is going. `onChoose` leads to the choice of network, where that is not already in sight. */
export function EngineStatus({ onChoose }: { onChoose?: () => void }) {
  if (loading.value) return <Loading progress={loading.value.progress} />;
  const failure = loadFailure.value;
  if (failure) {
    return (
      <Notice kind="error" onRetry={failure.retry} onDismiss={engine.value && dismissLoadFailure}>
        {text.engine.failed(failure.reason)} {engine.value && text.engine.kept(engine.value.info.net)}
        {onChoose && (
          <button type="button" class="link" onClick={onChoose}>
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
      {onChoose && <FileButton label={text.engine.chooseFile} onFile={startEngine} />}
    </Notice>
  );
}

/** The offer of the stronger network, or how it is getting on. The review has its own place for this. */
export function StrongerStatus() {
  return <Stronger status={engineInfo.value?.stronger} words={text} onAllow={allowDownload} />;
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
