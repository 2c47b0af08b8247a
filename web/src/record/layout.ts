/** Where each node goes in a picture of the tree: moves run to the right, and variations hang below. */

import type { GameNode } from "./tree";

export interface Cell {
  readonly node: GameNode;
  readonly column: number;
  readonly row: number;
  readonly moveNumber: number;
  readonly parent: Cell | undefined;
}

export interface Layout {
  readonly columns: readonly (readonly Cell[])[];
  readonly rows: number;
  readonly cells: ReadonlyMap<GameNode, Cell>;
}

/** Each line keeps to one row. Later forks are placed first, so that no two lines cross. It takes linear time. */
export function layOut(root: GameNode): Layout {
  const columns: Cell[][] = [];
  const cells = new Map<GameNode, Cell>();
  const freeRows: number[] = [];
  const pending = [root];
  let rows = 0;
  for (let first = pending.pop(); first; first = pending.pop()) {
    const line = [];
    for (let node: GameNode | undefined = first; node; node = node.children[0]) line.push(node);
    let parent = first.parent ? cells.get(first.parent) : undefined;
    const start = parent ? parent.column + 1 : 0;
    const row = line.reduce((lowest, _, index) => Math.max(lowest, freeRows[start + index] ?? 0), 0);
    // The link comes down its parent's column.
    if (parent) freeRows[parent.column] = Math.max(freeRows[parent.column] ?? 0, row);
    for (const [index, node] of line.entries()) {
      const moveNumber = (parent?.moveNumber ?? 0) + (node.data.B || node.data.W ? 1 : 0);
      parent = { node, column: start + index, row, moveNumber, parent };
      cells.set(node, parent);
      freeRows[start + index] = row + 1;
      columns[start + index] ??= [];
      columns[start + index]?.push(parent);
      for (const variation of node.children.slice(1).reverse()) pending.push(variation);
    }
    rows = Math.max(rows, row + 1);
  }
  return { columns, rows, cells };
}
