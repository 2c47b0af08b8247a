/** What the user has chosen to see. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { onDemand } from "./notices";

export type ModeName = "review" | "analyse" | "drill" | "play" | "edit";

export const modeName = signal<ModeName>("review");

export function showMode(name: ModeName): void {
  modeName.value = name;
}

export const layers = signal({
  candidates: true,
  ownership: false,
  policy: false,
  dots: true,
  numbers: false,
  coordinates: true,
});

export type LayerName = keyof typeof layers.value;

export function toggleLayer(name: LayerName): void {
  layers.value = { ...layers.value, [name]: !layers.value[name] };
}

/** A view that renders a `Dialog`. */
export const dialog = signal<ComponentType | undefined>(undefined);

export function showDialog(view: ComponentType | undefined): void {
  dialog.value = view;
}

/** For a dialog that is fetched on demand: `fetchDialog(import("./Help"))`. */
export async function fetchDialog(module: Promise<{ default: ComponentType }>): Promise<void> {
  showDialog((await onDemand(module))?.default);
}

/** A file is being dragged over the page. */
export const dragging = signal(false);
