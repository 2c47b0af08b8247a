/** What the user has chosen to see. */

import { computed } from "@preact/signals";
import type { ComponentType } from "preact";
import type { LayerName } from "../storage/settings";
import { onDemand } from "./notices";
import { changeSettings, settings } from "./settings";
import { state } from "./state";

/** In the order of their tabs. */
export const MODE_NAMES = ["review", "analyse", "drill", "play", "edit"] as const;
export type ModeName = (typeof MODE_NAMES)[number];

const [modeName, setModeName] = state<ModeName>("review");

/** Goes to a tab. */
export function showMode(name: ModeName): void {
  setModeName(name);
}

/** Scrolls back to the board, which on a phone may be out of sight above the controls. */
export function revealBoard(): void {
  scrollTo({ top: 0 });
  document.querySelector(".panel")?.scrollTo({ top: 0 });
}

export const layers = computed(() => settings.value.layers);

export type { LayerName };

/** Shows or hides a layer of the board. */
export function toggleLayer(name: LayerName): void {
  changeSettings({ layers: { ...layers.value, [name]: !layers.value[name] } });
}

/** A view that renders a `Dialog`. */
const [dialog, setDialog] = state<ComponentType | undefined>(undefined);

/** Opens a dialog, or closes the open one. */
export function showDialog(view: ComponentType | undefined): void {
  setDialog(view);
}

/** Opens a dialog that is fetched on demand: `fetchDialog(import("./Help"))`. */
export async function fetchDialog(module: Promise<{ default: ComponentType }>): Promise<void> {
  showDialog((await onDemand(module))?.default);
}

/** A file is being dragged over the page. */
const [dragging, setDragging] = state(false);

export { dialog, dragging, modeName };

/** Notes whether a file is being dragged over the page. */
export function noteDragging(isOver: boolean): void {
  setDragging(isOver);
}
