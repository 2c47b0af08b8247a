/** Choosing a region by two corners, which works alike by mouse, finger and keyboard. */

import { computed, signal } from "@preact/signals";
import type { Region } from "../../board/types";
import { aim } from "../state/aim";
import { announce } from "../state/notices";
import { opened } from "../state/study";
import { revealBoard } from "../state/view";
import { words } from "./text";

export const region = signal<Region | undefined>(undefined);
/** While a region is being chosen: the corners so far. */
export const corners = signal<readonly number[] | undefined>(undefined);

export const shownRegion = computed((): Region | undefined => {
  const first = corners.value?.[0];
  return first === undefined ? region.value : [first, aim.value?.place ?? first];
});

export function chooseRegion(): void {
  region.value = undefined;
  corners.value = [];
  announce(words.region.firstCorner);
  revealBoard();
}

export function addCorner(point: number): void {
  const first = corners.value?.[0];
  corners.value = first === undefined ? [point] : undefined;
  if (first === undefined) announce(words.region.secondCorner);
  else region.value = [first, point];
}

export function dropRegion(): void {
  region.value = undefined;
  corners.value = undefined;
}

opened.subscribe(dropRegion);
