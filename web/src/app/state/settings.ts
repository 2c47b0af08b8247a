/** The user's settings. They are saved as they change, and every open tab follows them. */

import { signal } from "@preact/signals";
import type { Trouble } from "../storage/database";
import { readLocal, writeLocal } from "../storage/local";
import { type LayerName, readSettings, type Settings } from "../storage/settings";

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

export function toggleLayer(name: LayerName): void {
  const { layers } = settings.value;
  changeSettings({ layers: { ...layers, [name]: !layers[name] } });
}

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key === KEY) settings.value = load();
});
