/** A node's marks and labels. */

import type { Mark } from "../board/types";
import { type Size, sgfPoints } from "./points";
import type { GameNode } from "./tree";

export const SHAPES = { triangle: "TR", square: "SQ", circle: "CR", cross: "MA" } as const;
export type Shape = keyof typeof SHAPES;

/** The shapes and labels that a node's properties put on the board, one to a point. */
export function marksAt(data: GameNode["data"], size: Size): Mark[] {
  const shapes = (Object.keys(SHAPES) as Shape[]).flatMap((shape) =>
    (data[SHAPES[shape]] ?? []).flatMap((value) => sgfPoints(value, size)).map((point) => ({ point, shape })),
  );
  const labels = (data.LB ?? []).flatMap((value) =>
    sgfPoints(value.slice(0, 2), size).map((point) => ({ point, label: value.slice(3) })),
  );
  return [...new Map([...shapes, ...labels].map((mark) => [mark.point, mark])).values()];
}

/** Turns FF[3]'s letters (L) and marks (M) into LB and MA as the record reader does, so that a board need not wait. */
export function renameOldMarks(data: GameNode["data"], size: Size): void {
  const isOnBoard = (value: string) => value.length === 2 && sgfPoints(value, size).length > 0;
  if (data.L?.every(isOnBoard)) {
    const labels = data.L.map((point, index) => `${point}:${String.fromCharCode(97 + (index % 26))}`);
    data.LB = [...(data.LB ?? []), ...labels];
    delete data.L;
  }
  if (data.M?.every(isOnBoard)) {
    data.MA = [...(data.MA ?? []), ...data.M];
    delete data.M;
  }
}
