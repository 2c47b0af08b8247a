import icon from "../icon.svg";
import { engineInfo, paused } from "../state/analysis";
import { loading } from "../state/engine";
import { copySgf, downloadSgf, openEmpty, pickRecord } from "../state/files";
import { entries } from "../state/study";
import { showDialog } from "../state/view";
import { text } from "../text";
import { Icon } from "./Icon";

export const EMPTY_SIDES = [19, 13, 9];

export function Header() {
  const studying = entries.value.length > 0;
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" width={26} height={26} />
        <span>{text.product}</span>
      </h1>
      <EngineButton />
      {studying && <PauseButton />}
      {studying && (
        <button type="button" onClick={pickRecord}>
          {text.file.open}
        </button>
      )}
      <button
        type="button"
        class="quiet square"
        popovertarget="menu"
        aria-label={text.file.menu}
        title={text.file.menu}
      >
        <Icon name="menu" />
      </button>
      <Menu studying={studying} />
    </header>
  );
}

function EngineButton() {
  const info = engineInfo.value;
  const state = loading.value ? "loading" : info ? "ready" : "absent";
  const inUse = info && text.engine.summary(info.net, info.provider === "webgpu" ? text.engine.gpu : text.engine.cpu);
  return (
    <button
      type="button"
      class={`quiet engine ${state}`}
      title={text.engine.heading}
      onClick={() => showDialog("engine")}
    >
      <span>{loading.value ? text.engine.starting : (inUse ?? text.engine.absent)}</span>
    </button>
  );
}

function PauseButton() {
  const action = paused.value ? "resume" : "pause";
  function toggle() {
    paused.value = !paused.value;
  }
  return (
    <button type="button" class={action} onClick={toggle}>
      <Icon name={action} />
      {text.analysis[action]}
    </button>
  );
}

function Menu({ studying }: { studying: boolean }) {
  const item = (label: string, action: () => void) => (
    <button key={label} type="button" class="quiet" popovertarget="menu" popovertargetaction="hide" onClick={action}>
      {label}
    </button>
  );
  return (
    <div id="menu" class="menu" popover="auto">
      {item(text.file.paste, () => showDialog("paste"))}
      {studying && item(text.file.copy, copySgf)}
      {studying && item(text.file.download, downloadSgf)}
      <hr />
      {EMPTY_SIDES.map((side) => item(text.file.empty(side), () => openEmpty(side)))}
      <hr />
      {item(text.engine.heading, () => showDialog("engine"))}
      {item(text.benchmark.heading, () => showDialog("benchmark"))}
      {item(text.help.heading, () => showDialog("help"))}
    </div>
  );
}
