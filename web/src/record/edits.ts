/** The edits that a record can have. Each function only describes one; `History` performs it. */

import type { Player } from "../engine/types";
import type { Game } from "./game";
import type { Change, Edit } from "./history";
import { illegalityOnBoard } from "./legality";
import { SHAPES, type Shape } from "./marks";
import { sgfPoints, toSgf, toXY } from "./points";
import { advance, emptyPosition, playAt, SETUP_SIGNS } from "./position";
import { type GameNode, pathTo } from "./tree";

type Data = GameNode["data"];

/** A property with no values is removed. The others stay where they were. */
function merged(data: Data, changes: Data): Data {
  return Object.fromEntries(Object.entries({ ...data, ...changes }).filter(([, values]) => values.length > 0));
}

/** The edit that changes some of a node's properties. */
export function setProperties(node: GameNode, changes: Data, cursor = node): Edit {
  return { changes: [{ node, data: merged(node.data, changes) }], cursor };
}

/** The edit that replaces a node's comment. */
export function setComment(node: GameNode, comment: string): Edit {
  return { ...setProperties(node, { C: comment ? [comment] : [] }), topic: "comment" };
}

/** The edit that adds a variation. It comes last, so that recorded lines stay first. */
export function addChild(parent: GameNode, data: Data): Edit {
  const child = { data, parent, children: [] };
  return { changes: [{ node: parent, children: [...parent.children, child] }], cursor: child };
}

/** An empty node that comes first ends the line here, so that every move from here is a variation. */
export function endLineAt(parent: GameNode): Edit {
  const end = { data: {}, parent, children: [] };
  return { changes: [{ node: parent, children: [end, ...parent.children] }], cursor: end };
}

/** Whether a node only marks where a line ends. */
export function isEndMark({ data, parent, children }: GameNode): boolean {
  return !!parent && children.length === 0 && Object.keys(data).length === 0;
}

/** The node and all that follows it. The root stays. */
export function removeNode(node: GameNode): Edit | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  const children = parent.children.filter((child) => child !== node);
  return { changes: [{ node: parent, children }], cursor: parent, shifts: changesTurn(parent, children) };
}

/** The edit that makes a node's line the main line, unless it is that already. */
export function makeMainLine(node: GameNode): Edit | undefined {
  const changes = pathTo(node).flatMap((at) =>
    at.parent && at.parent.children[0] !== at
      ? [{ node: at.parent, children: [at, ...at.parent.children.filter((child) => child !== at)] }]
      : [],
  );
  const shifts = changes.some((change) => changesTurn(change.node, change.children));
  return changes.length ? { changes, cursor: node, shifts } : undefined;
}

/** Where no move says whose turn it is, the first child does. */
function changesTurn(parent: GameNode, children: GameNode[]): boolean {
  const moved = (node: GameNode | undefined) => node && ["B", "W"].find((player) => player in node.data);
  return !moved(parent) && moved(parent.children[0]) !== moved(children[0]);
}

/** A list of points with one taken out. A rectangle such as "aa:cc" that holds it is spelt out. */
function without(game: Game, values: readonly string[] = [], point: number): string[] {
  return values.flatMap((value) => {
    const points = sgfPoints(value, game.size);
    return points.includes(point) ? points.filter((at) => at !== point).map((at) => toSgf(at, game.size)) : [value];
  });
}

/** A setup shares no node with a move, and must not spoil the moves that follow. Where it would, it starts a branch. */
function setUp(game: Game, node: GameNode, changesTo: (data: Data, before: GameNode | null) => Data): Edit {
  const changes = changesTo(node.data, node.parent);
  if (playAt(node, game.size) || !staysPlayable(game, { ...node, data: merged(node.data, changes) }))
    return addChild(node, merged({}, changesTo({}, node)));
  return { ...setProperties(node, changes), shifts: true };
}

function staysPlayable(game: Game, top: GameNode): boolean {
  const pending = [{ node: top, before: top.parent ? game.positionAt(top.parent) : emptyPosition(game.size) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const play = playAt(next.node, game.size);
    if (play && illegalityOnBoard(next.before.board, play, true)) return false;
    const before = advance(next.before, next.node);
    for (const node of next.node.children) pending.push({ node, before });
  }
  return true;
}

/** Puts a black (1) or white (-1) stone on a point, or empties it (0). Nothing is captured. */
export function setStone(game: Game, node: GameNode, point: number, sign: 0 | 1 | -1): Edit {
  return setUp(game, node, (data, before) => {
    const { board } = before ? game.positionAt(before) : emptyPosition(game.size);
    const needed = board.get(toXY(point, game.size)) !== sign;
    return Object.fromEntries(
      SETUP_SIGNS.map(([property, puts]) => [
        property,
        [...without(game, data[property], point), ...(needed && puts === sign ? [toSgf(point, game.size)] : [])],
      ]),
    );
  });
}

/** The edit that says whose turn it is at a node. */
export function setTurn(game: Game, node: GameNode, player: Player): Edit {
  const turn = { PL: [player] };
  return node.children.length > 0 ? addChild(node, turn) : setUp(game, node, () => turn);
}

/** A point has one mark. Marking it again in the same way, or with `undefined`, takes the mark away. */
export function toggleMark(game: Game, node: GameNode, point: number, mark: Shape | "letter" | "number" | undefined) {
  const name = toSgf(point, game.size);
  const { LB = [] } = node.data;
  const changes: Data = { LB: LB.filter((label) => !label.startsWith(`${name}:`)) };
  for (const property of Object.values(SHAPES)) changes[property] = without(game, node.data[property], point);
  if (mark === "letter" || mark === "number") {
    if (changes.LB?.length === LB.length) changes.LB = [...LB, `${name}:${freeLabel(LB, mark)}`];
  } else if (mark && !node.data[SHAPES[mark]]?.some((value) => sgfPoints(value, game.size).includes(point))) {
    changes[SHAPES[mark]]?.push(name);
  }
  return setProperties(node, changes);
}

function freeLabel(labels: readonly string[], kind: "letter" | "number"): string {
  const used = new Set(labels.map((label) => label.slice(3)));
  for (let count = 0; ; count++) {
    const letters = String.fromCharCode(65 + (count % 26)).repeat(1 + Math.floor(count / 26));
    const label = kind === "letter" ? letters : String(count + 1);
    if (!used.has(label)) return label;
  }
}

/** Several edits as one step, with the last one's cursor. No two may change the same thing of one node. */
export function combined(first: Edit, ...rest: Edit[]): Edit {
  const all = [first, ...rest];
  const changes: Change[] = all.flatMap((edit) => edit.changes);
  return { changes, cursor: (rest.at(-1) ?? first).cursor, shifts: all.some((edit) => edit.shifts) };
}
