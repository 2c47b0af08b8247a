/** What the user has chosen to see. */

import { signal } from "@preact/signals";

export const layers = signal({
  candidates: true,
  ownership: false,
  policy: false,
  dots: true,
  numbers: false,
  coordinates: true,
  colourBlind: false,
});

export type LayerName = keyof typeof layers.value;

export function toggleLayer(name: LayerName): void {
  layers.value = { ...layers.value, [name]: !layers.value[name] };
}

export const dialog = signal<"benchmark" | "engine" | "help" | "paste" | "terms" | undefined>(undefined);

export function showDialog(name: typeof dialog.value): void {
  dialog.value = name;
}

/** A file is being dragged over the page. */
export const dragging = signal(false);
