import "./settings.css";
import { Dialog } from "../controls/Dialog";
import { Notice } from "../controls/Notice";
import { NetworkFileButton, Status } from "../frame/EngineStatus";
import { engineInfo } from "../state/analysis";
import { changeEngine, siteNets } from "../state/engine";
import { text } from "../text";
import { megabytes } from "../text/format";

export default function EngineSettings() {
  const info = engineInfo.value;
  return (
    <Dialog heading={text.engine.heading}>
      <Status />
      {info && (
        <p>
          {info.model} · {text.engine.device(info.device, info.provider === "wasm" ? info.threads : undefined)} ·{" "}
          {text.engine.runtime(info.provider, info.precision, info.form)}
        </p>
      )}
      {info?.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      <fieldset class="nets" aria-label={text.engine.chooseOther}>
        {siteNets.value.map(({ name, description, bytes }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === info?.net}
            onClick={() => changeEngine({ net: { name } })}
          >
            <strong>{name}</strong>
            <span class="muted">{megabytes(bytes)}</span>
            <span class="muted">{description}</span>
          </button>
        ))}
      </fieldset>
      <NetworkFileButton />
    </Dialog>
  );
}
