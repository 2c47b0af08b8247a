/** What the layers share. One unit is the distance between lines, and the top left point is the origin. */

import type { Bounds, Region } from "./types";

export interface Layer {
  width: number;
}

/** A layer that must keep clear of the numbers on stones. */
export interface Annotation extends Layer {
  stones: readonly number[];
  numbers: ReadonlyMap<number, number> | undefined;
}

interface LabelProps {
  x?: number;
  y?: number;
  size: number;
  class?: string;
  children: string | number;
}

export const STONE_RADIUS = 0.485;

/** The SVG transform that goes to a point. */
export function at(point: number, width: number): string {
  return `translate(${point % width} ${Math.floor(point / width)})`;
}

/** The place of a sign on a stone: its middle, or small at its shoulder if the stone has a number. */
export function onStone(point: number, width: number, numbers: ReadonlyMap<number, number> | undefined): string {
  return at(point, width) + (numbers?.has(point) ? " translate(.33 -.33) scale(.48)" : "");
}

/** A region's first and last columns and rows. */
export function boundsOf(region: Region, width: number): Bounds {
  const [xs, ys] = [region.map((point) => point % width), region.map((point) => Math.floor(point / width))];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Whether a column and row are within the bounds. */
export function holds({ left, top, right, bottom }: Bounds, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** The name of a stone's colour, from its sign. */
export function colour(sign: number): string {
  return sign > 0 ? "black" : "white";
}

/** Drawn large and scaled down, because browsers round or refuse font sizes near one unit. */
export function Label({ x = 0, y = 0, size, ...rest }: LabelProps) {
  return <text {...rest} font-size={100} dy={36} transform={`translate(${x} ${y}) scale(${size / 100})`} />;
}

/** The path of a square around the point. */
export function square(point: number, width: number, side = 1): string {
  return `M${(point % width) - side / 2} ${Math.floor(point / width) - side / 2}h${side}v${side}h${-side}z`;
}
