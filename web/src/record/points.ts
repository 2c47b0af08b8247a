/** Points count from the top left, row by row, as the engine's arrays do. On 9x9, point 0 is "A9" in GTP, "aa" in SGF. */

import { parseCompressedVertices, stringifyVertex } from "@sabaki/sgf/src/helper.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A point, or null for a pass. */
export type Place = number | null;

const LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** A point's column and row. */
export function toXY(point: number, { width }: Size): [number, number] {
  return [point % width, Math.floor(point / width)];
}

/** "A" to "Z" without "I", then "AA", "AB" and so on. */
function columnName(x: number): string {
  return LETTERS.charAt(Math.floor(x / LETTERS.length) - 1) + LETTERS.charAt(x % LETTERS.length);
}

/** The letters of a board's columns. */
export function columnNames({ width }: Size): string[] {
  return Array.from({ length: width }, (_, x) => columnName(x));
}

/** A place as a GTP vertex. */
export function toGtp(place: Place, size: Size): string {
  if (place === null) return "pass";
  const [x, y] = toXY(place, size);
  return `${columnName(x)}${size.height - y}`;
}

/** Reads a vertex that the engine wrote. */
export function fromGtp(vertex: string, size: Size): Place {
  const [, column, row] = /^([A-Z]+)(\d+)$/.exec(vertex) ?? [];
  if (!column) return null;
  return (size.height - Number(row)) * size.width + columnNames(size).indexOf(column);
}

/** A place as SGF writes it. */
export function toSgf(place: Place, size: Size): string {
  return place === null ? "" : stringifyVertex(toXY(place, size));
}

/** The points of "cd" or of a rectangle "cd:ef". None if it is neither, or reaches off the board. */
export function sgfPoints(value: string, { width, height }: Size): number[] {
  if (!/^[a-zA-Z]{2}(:[a-zA-Z]{2})?$/.test(value)) return [];
  const vertices = parseCompressedVertices(value);
  return vertices.every(([x, y]) => x < width && y < height) ? vertices.map(([x, y]) => y * width + x) : [];
}
