/** Positions and moves in words, in the language of the `words` that are passed in. */

import type { Game } from "../record/game";
import { type Size, toGtp } from "../record/points";
import { playAt } from "../record/position";
import type { GameNode } from "../record/tree";
import type en from "./text/en";

type Words = typeof en;

/** A node's move in words. */
export function describeNode(game: Game, node: GameNode, { board }: Pick<Words, "board">): string {
  const { moveNumber, toPlay } = game.positionAt(node);
  const play = playAt(node, game.size);
  if (play) return board.position(moveNumber, play.player, toGtp(play.place, game.size));
  return moveNumber ? board.unmoved(moveNumber, toPlay) : board.start(toPlay);
}

/** A point and its stone in words. */
export function describePoint(size: Size, point: number, stone: number, { board }: Pick<Words, "board">) {
  return board.point(toGtp(point, size), stone > 0 ? "B" : stone < 0 ? "W" : undefined);
}

/** The name of a variation in a list. */
export function branchName(game: Game, child: GameNode, index: number, words: Pick<Words, "move" | "steps">): string {
  const placeOf = (node: GameNode) => playAt(node, game.size)?.place;
  const place = placeOf(child);
  if (place === undefined) return words.steps.unnamedBranch(index);
  // A review's line often starts with the game's own next move.
  const twins = child.parent?.children.slice(0, index).filter((other) => placeOf(other) === place).length;
  return words.move(toGtp(place, game.size)) + (twins ? ` (${twins + 1})` : "");
}
