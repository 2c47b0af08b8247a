/** A game: its tree, its board and the position at each node. */

import { type Place, type Size, toSgf } from "./points";
import { advance, emptyPosition, type Position, playAt } from "./position";
import { parseSgf } from "./sgf";
import { addNode, type GameNode, pathTo } from "./tree";

/** One game of a record: its tree, and the positions that have been looked at. */
export class Game {
  readonly root: GameNode;
  readonly size: Size;
  readonly #positions = new WeakMap<GameNode, Position>();

  constructor(root: GameNode) {
    const [width = 19, height = width] = root.data.SZ?.[0]?.split(":").map(Number) ?? [];
    this.root = root;
    this.size = { width, height };
  }

  /** From SGF that has been through the reader before. Undefined if it is not well-formed, or has no possible board. */
  static parse(sgf: string): Game | undefined {
    const root = parseSgf(sgf)?.[0];
    const game = root && new Game(root);
    const isSide = (side: number) => Number.isInteger(side) && side >= 2 && side <= 50;
    return game && isSide(game.size.width) && isSide(game.size.height) ? game : undefined;
  }

  static empty(side: number): Game {
    return new Game(addNode(null, { GM: ["1"], FF: ["4"], SZ: [String(side)] }));
  }

  /** A property of the root, such as "PB", or "" if it has none. */
  info(property: string): string {
    return this.root.data[property]?.[0]?.trim() ?? "";
  }

  positionAt(node: GameNode): Position {
    const known = this.#positions.get(node);
    if (known) return known;
    let position = emptyPosition(this.size);
    for (const at of pathTo(node)) {
      position = this.#positions.get(at) ?? advance(position, at);
      this.#positions.set(at, position);
    }
    return position;
  }

  /** The child in which the player to move plays there, if the record has one. */
  childAt(node: GameNode, place: Place): GameNode | undefined {
    const player = this.positionAt(node).toPlay;
    return node.children.find((child) => {
      const play = playAt(child, this.size);
      return play?.player === player && play.place === place;
    });
  }

  /** The properties of a node in which the player to move plays there. */
  moveData(node: GameNode, place: Place): GameNode["data"] {
    return { [this.positionAt(node).toPlay]: [toSgf(place, this.size)] };
  }

  /** For each point whose stone was played on the way to this node, the number of that move. */
  moveNumbers(node: GameNode): Map<number, number> {
    const numbers = new Map<number, number>();
    for (const at of pathTo(node)) {
      const place = playAt(at, this.size)?.place ?? null;
      if (place !== null) numbers.set(place, this.positionAt(at).moveNumber);
    }
    return numbers;
  }
}
