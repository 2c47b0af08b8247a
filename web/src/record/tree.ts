/** The tree of a record. Nothing here recurses, because a line may be thousands of nodes deep. */

export interface GameNode {
  /** SGF properties, unescaped. Those that the page does not understand are kept for saving. */
  data: Record<string, string[]>;
  readonly parent: GameNode | null;
  /** The first continues the line; the others are variations. */
  children: GameNode[];
}

/** Adds a child to a node. */
export function addNode(parent: GameNode | null, data: GameNode["data"] = {}): GameNode {
  const node = { data, parent, children: [] };
  parent?.children.push(node);
  return node;
}

/** The nodes from the root down to this one. */
export function pathTo(node: GameNode): GameNode[] {
  const path = [];
  for (let at: GameNode | null = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** Goes forward along the line, or back if `steps` is negative, and stops at its ends. */
export function walk(node: GameNode, steps: number): GameNode {
  let at = node;
  for (let left = Math.abs(steps); left > 0; left--) {
    const next = steps > 0 ? at.children[0] : at.parent;
    if (!next) break;
    at = next;
  }
  return at;
}

/** The last node of the main line on the way to this one: the node itself, if it is on the main line. */
export function branchPoint(node: GameNode): GameNode {
  return pathTo(node).find((at) => at.parent && at.parent.children[0] !== at)?.parent ?? node;
}

/** The node as deep as this one, or as near to that as there is, in the next or previous branch of the nearest fork. */
export function switchBranch(node: GameNode, direction: 1 | -1): GameNode {
  let depth = 0;
  for (let at = node; at.parent; at = at.parent, depth++) {
    const siblings = at.parent.children;
    const sibling = siblings[siblings.indexOf(at) + direction];
    if (siblings.length > 1) return sibling ? walk(sibling, depth) : node;
  }
  return node;
}

/** Every node, each before its children, in the order in which SGF writes them. */
export function* nodesOf(root: GameNode): Generator<GameNode> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.children.toReversed()) pending.push(child);
  }
}

/** A number for the node that holds in any copy of its tree. */
export function indexOfNode(root: GameNode, node: GameNode): number {
  let index = 0;
  for (const at of nodesOf(root)) {
    if (at === node) return index;
    index++;
  }
  return 0;
}

/** The root, if the tree has no such node. */
export function nodeAtIndex(root: GameNode, index: number): GameNode {
  let left = index;
  for (const at of nodesOf(root)) if (left-- === 0) return at;
  return root;
}

/** The node of another tree that the same moves lead to, or the last on the way that it has. */
export function sameNodeIn(root: GameNode, node: GameNode): GameNode {
  const moveOf = ({ data }: GameNode) => `${data.B} ${data.W}`;
  let at = root;
  for (const step of pathTo(node).slice(1)) {
    const next = at.children.find((child) => moveOf(child) === moveOf(step));
    if (!next) break;
    at = next;
  }
  return at;
}
