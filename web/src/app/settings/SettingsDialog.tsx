/** The dialog with all of the settings. */

import "./settings.css";
import { openNet } from "../../common/analyst";
import { LANGUAGES } from "../../common/languages";
import { Dialog } from "../controls/Dialog";
import { type Option, Segments, Select } from "../controls/fields";
import { Notice } from "../controls/Notice";
import { EngineStatus } from "../frame/EngineStatus";
import { NetworkNotices } from "../library/KeepingNotices";
import { words as keeping } from "../library/text";
import { install, installOffer, worksOffline } from "../offline/updates";
import { changeEngine, engineInfo, wantedSetup } from "../state/engine";
import { changeSettings, settings, settingsTrouble } from "../state/settings";
import { DEVICES, PALETTES, type PageSettings, THEMES } from "../storage/settings";
import { text } from "../text";
import { HumanNetwork, Networks } from "./Networks";
import { words } from "./text";

export default function SettingsDialog() {
  return (
    <Dialog heading={text.menu.settings}>
      {settingsTrouble.value && (
        <Notice kind="warning">
          {keeping.trouble[settingsTrouble.value]} {words.notKept}
        </Notice>
      )}
      <Looks />
      <section class="stack setting">
        <h3>{words.network}</h3>
        <Networks />
        <EngineStatus />
        <NetworkNotices />
      </section>
      <Device />
      <HumanNetwork />
      <Offline />
    </Dialog>
  );
}

function Looks() {
  const { theme, palette, language } = settings.value;
  const languages = [["auto", words.auto], ...Object.entries(LANGUAGES)] as Option<PageSettings["language"]>[];
  return (
    <section class="stack">
      <div class="field">
        <span>{words.theme}</span>
        <Segments
          label={words.theme}
          options={THEMES.map((name) => [name, words.themes[name]])}
          value={theme}
          onChange={(theme) => changeSettings({ theme })}
        />
      </div>
      <div class="field">
        <span>{words.palette}</span>
        <Segments
          label={words.palette}
          options={PALETTES.map((name) => [name, words.palettes[name]])}
          value={palette}
          onChange={(palette) => changeSettings({ palette })}
        />
      </div>
      <Select
        label={words.language}
        options={languages}
        value={language}
        onChange={(language) => changeSettings({ language })}
      />
      {text.translationNote && <p class="muted small">{text.translationNote}</p>}
    </section>
  );
}

function Device() {
  const { device, cores } = wantedSetup.value;
  const info = engineInfo.value;
  const counts = Array.from(
    { length: Math.min(Math.max(navigator.hardwareConcurrency, cores ?? 1), 64) },
    (_, n) => n + 1,
  );
  const coreOptions: Option<number | undefined>[] = [
    [undefined, words.auto],
    ...counts.map((n) => [n, String(n)] as const),
  ];
  return (
    <section class="stack setting">
      <div class="field">
        <span>{words.device}</span>
        <Segments
          label={words.device}
          options={DEVICES.map((name) => [name, words.devices[name]])}
          value={device}
          onChange={(chosen) => chosen === device || changeEngine({ device: chosen })}
        />
      </div>
      {device !== "webgpu" && (
        <Select label={words.cores} options={coreOptions} value={cores} onChange={(cores) => changeEngine({ cores })} />
      )}
      {info && (
        <p class="muted small in-use">
          {words.inUse} {[info.model, openNet(info)].filter(Boolean).join(" + ")} ·{" "}
          {text.engine.device(info.device, info.provider === "wasm" ? info.threads : undefined)} ·{" "}
          {text.engine.runtime(info.provider, info.precision, info.form)}
        </p>
      )}
      {info?.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
    </section>
  );
}

function Offline() {
  const offer = installOffer.value;
  return (
    <p class="muted small setting">
      {worksOffline.value ? words.offline : words.notOffline}
      {offer && (
        <button type="button" class="link" onClick={install}>
          {words.install}
        </button>
      )}
    </p>
  );
}
