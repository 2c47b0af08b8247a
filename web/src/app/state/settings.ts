/** The user's settings. They are saved as they change, and every open tab follows them. */

import { effect, signal } from "@preact/signals";
import { browserLanguage } from "../../common/languages";
import type { Trouble } from "../storage/database";
import { readLocal, writeLocal } from "../storage/local";
import { readSettings, type Settings } from "../storage/settings";
import { language } from "../text/language";

const KEY = "pyengine-settings";

const load = () => readSettings(readLocal("localStorage", KEY));

/** Change it through `changeSettings`. */
export const settings = signal(load());
/** Why the last change holds only for this visit. */
export const settingsTrouble = signal<Trouble | undefined>(undefined);

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  settingsTrouble.value = writeLocal("localStorage", KEY, settings.value);
}

/** Gives the page the chosen colours and language, now and whenever they change. */
export function applySettings(): void {
  effect(() => {
    const { theme, palette, language: chosen } = settings.value;
    Object.assign(document.documentElement.dataset, { theme, palette });
    language.value = chosen === "auto" ? browserLanguage() : chosen;
  });
}

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key === KEY) settings.value = load();
});
