/** The user's settings. They are saved as they change, and every open tab follows them. */

import { effect } from "@preact/signals";
import { browserLanguage } from "../../common/languages";
import type { Trouble } from "../storage/database";
import { readLocal, writeLocal } from "../storage/local";
import { type PageSettings, readSettings } from "../storage/settings";
import { speak } from "../text/language";
import { state } from "./state";

const KEY = "pyengine-settings";

const load = () => readSettings(readLocal("localStorage", KEY));

/** Change it through `changeSettings`. */
const [settings, setSettings] = state(load());
/** Why the last change holds only for this visit. */
const [settingsTrouble, setSettingsTrouble] = state<Trouble | undefined>(undefined);

export { settings, settingsTrouble };

/** Changes some settings, and saves them. */
export function changeSettings(changes: Partial<PageSettings>): void {
  setSettings({ ...settings.value, ...changes });
  setSettingsTrouble(writeLocal("localStorage", KEY, settings.value));
}

/** Gives the page the chosen colours and language, now and whenever they change. */
export function applySettings(): void {
  effect(() => {
    const { theme, palette, language: chosen } = settings.value;
    Object.assign(document.documentElement.dataset, { theme, palette });
    speak(chosen === "auto" ? browserLanguage() : chosen);
  });
}

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key === KEY) setSettings(load());
});
