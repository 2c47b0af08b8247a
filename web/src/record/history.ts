/** Undo and redo. Nodes keep their identity through both, so whatever is filed under a node stays good. */

import type { GameNode } from "./tree";

/** New properties or new children for one node. The old objects are not changed, so they serve to undo it. */
export interface Change {
  readonly node: GameNode;
  readonly data?: GameNode["data"];
  readonly children?: GameNode[];
}

export interface Edit {
  readonly changes: readonly Change[];
  /** The node to show afterwards. */
  readonly cursor: GameNode;
  /** Nodes that were there before may now show other stones, or another player's turn. */
  readonly shifts?: boolean;
  /** Edits of one topic at one node, such as the letters of a comment, are undone as one. */
  readonly topic?: string;
}

/** The edits that can be undone and made again. */
export class History {
  readonly #undos: Edit[] = [];
  #redos: Edit[] = [];

  get canUndo(): boolean {
    return this.#undos.length > 0;
  }

  get canRedo(): boolean {
    return this.#redos.length > 0;
  }

  /** `from` is the node to come back to when the edit is undone. */
  apply(edit: Edit, from: GameNode): void {
    const last = this.#undos.at(-1);
    const continues = edit.topic && !this.canRedo && last?.topic === edit.topic && last.cursor === from;
    const inverse = perform(edit, from);
    if (!continues) this.#undos.push(inverse);
    this.#redos = [];
  }

  /** Each returns the edit that it performed. */
  undo(): Edit | undefined {
    return transfer(this.#undos, this.#redos);
  }

  redo(): Edit | undefined {
    return transfer(this.#redos, this.#undos);
  }
}

interface Performed extends Edit {
  /** The cursor of the edit that this one reverses. */
  readonly origin?: GameNode;
}

function transfer(from: Performed[], to: Performed[]): Edit | undefined {
  const edit = from.pop();
  if (edit) to.push(perform(edit, edit.origin ?? edit.cursor));
  return edit;
}

/** Returns the edit that reverses it. */
function perform(edit: Edit, from: GameNode): Performed {
  const changes = edit.changes.map(({ node, ...fresh }) => {
    const old = { node, data: node.data, children: node.children };
    Object.assign(node, fresh);
    return old;
  });
  return { ...edit, changes: changes.reverse(), cursor: from, origin: edit.cursor };
}
