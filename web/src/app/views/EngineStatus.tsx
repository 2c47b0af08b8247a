import { useRef } from "preact/hooks";
import type { Progress } from "../../engine/types";
import { takeFile } from "../input";
import { engineInfo } from "../state/analysis";
import { engine, loadFailure, loading, siteNets, startEngine } from "../state/engine";
import { dialog, showDialog } from "../state/view";
import { text } from "../text";
import { Notice } from "./Notices";

/** On the page, unless the network dialog is open and says the same. */
export function EngineStatus() {
  return dialog.value === "engine" ? null : <Status offerChoice />;
}

function Status({ offerChoice = false }) {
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
          <button type="button" class="link" onClick={() => showDialog("engine")}>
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
      {offerChoice && <NetworkFileButton />}
    </Notice>
  );
}

/** The bar has a length only while bytes arrive, because the other stages cannot tell how far they are. */
function Loading({ progress }: { progress: Progress | undefined }) {
  const stage = progress ? text.engine.stages[progress.stage] : text.engine.starting;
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

function NetworkFileButton() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {text.engine.chooseFile}
      </button>
      <input ref={input} type="file" hidden onChange={(event) => takeFile(event.currentTarget, startEngine)} />
    </>
  );
}

export function EngineSettings() {
  const info = engineInfo.value;
  return (
    <>
      <Status />
      {info && (
        <dl class="facts">
          <dt>{text.engine.facts.model}</dt>
          <dd>{info.model}</dd>
          <dt>{text.engine.facts.device}</dt>
          <dd>{text.engine.device(info.device, info.provider === "wasm" ? info.threads : undefined)}</dd>
          <dt>{text.engine.facts.runtime}</dt>
          <dd>{text.engine.runtime(info.provider, info.precision, info.form)}</dd>
        </dl>
      )}
      {info?.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      <fieldset class="nets" aria-label={text.engine.siteNets}>
        {siteNets.value.map(({ name, description, bytes }) => (
          <button key={name} type="button" aria-pressed={name === info?.net} onClick={() => startEngine(name)}>
            <strong>{name}</strong>
            <span class="muted">{name === info?.net ? text.engine.inUse : text.megabytes(bytes)}</span>
            <span class="muted">{description}</span>
          </button>
        ))}
      </fieldset>
      <NetworkFileButton />
      <p class="muted">{text.engine.fileHint}</p>
    </>
  );
}
