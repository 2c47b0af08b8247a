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
