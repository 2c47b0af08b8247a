/** Tells a composed problem from a game, and finds the node at which it starts. */

import type { Game } from "./game";
import { playAt } from "./position";
import { type GameNode, pathTo, walk } from "./tree";

/** An unmarked line of more moves than this is a game, and no solution. */
export const LONGEST_SOLUTION = 30;

/** Whether the record sets up a position to be solved. A handicap is no such position, nor an old game's opening. */
export function isComposed(game: Game): boolean {
  const { board } = game.positionAt(problemStart(game));
  const { moveNumber } = game.positionAt(walk(game.root, Infinity));
  const [isShort, isReviewed] = [moveNumber <= LONGEST_SOLUTION, !!game.info("PYRV")];
  if (board.signMap.flat().includes(-1)) return isShort || !(game.info("RE") || isReviewed);
  return !board.isEmpty() && isShort && !isReviewed && !Number(game.info("HA"));
}

/**
 * The node before the first move on the way to `end`, by default on the main line.
 *
 * A branch may have a name or stones of its own before its first move. The problem then starts where the branches part.
 */
export function problemStart(game: Game, end = game.root): GameNode {
  let start = game.root;
  for (const node of pathTo(walk(end, Infinity))) {
    if (playAt(node, game.size)) break;
    start = node;
    if (node.children.length > 1 && !game.positionAt(node).board.isEmpty()) break;
  }
  return start;
}
