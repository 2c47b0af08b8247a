/** Choosing a region by two corners, which works alike by mouse, finger and keyboard. */

import { computed } from "@preact/signals";
import type { Region } from "../../board/types";
import { aim } from "../state/aim";
import { announce } from "../state/notices";
import { state } from "../state/state";
import { opened } from "../state/study";
import { revealBoard } from "../state/view";
import { words } from "./text";

const [region, setRegion] = state<Region | undefined>(undefined);
/** While a region is being chosen: the corners so far. */
const [corners, setCorners] = state<readonly number[] | undefined>(undefined);

export { corners, region };

export const shownRegion = computed((): Region | undefined => {
  const first = corners.value?.[0];
  return first === undefined ? region.value : [first, aim.value?.place ?? first];
});

/** Starts taking the corners of a region from the board. */
export function chooseRegion(): void {
  setRegion(undefined);
  setCorners([]);
  announce(words.region.firstCorner);
  revealBoard();
}

/** Takes a point as the region's next corner. */
export function addCorner(point: number): void {
  const first = corners.value?.[0];
  setCorners(first === undefined ? [point] : undefined);
  if (first === undefined) announce(words.region.secondCorner);
  else setRegion([first, point]);
}

/** Goes back to the whole board. */
export function dropRegion(): void {
  setRegion(undefined);
  setCorners(undefined);
}

opened.subscribe(dropRegion);
