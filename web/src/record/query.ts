/** From a node of the tree to the engine's query. */

import type { Terms } from "../engine/requests/terms";
import type { Move, Query } from "../engine/types";
import type { Game } from "./game";
import { toGtp } from "./points";
import { type Position, playAt } from "./position";
import { type GameNode, pathTo } from "./tree";

/** A query cannot hold setup stones in mid-game, so it starts at the last setup, with the captures until then. */
export function queryAt(game: Game, node: GameNode, { rules, komi, handicap }: Terms): Query {
  const { size } = game;
  const path = pathTo(node);
  const first = path.findLast((at) => game.positionAt(at).edited) ?? game.root;
  const moves = path.slice(path.indexOf(first) + 1).flatMap((at): Move[] => {
    const play = playAt(at, size);
    return play ? [[play.player, toGtp(play.place, size)]] : [];
  });
  const start = game.positionAt(first);
  return {
    initialStones: stonesOf(start),
    initialPlayer: start.toPlay,
    initialCaptures: { B: start.board.getCaptures(1) ?? 0, W: start.board.getCaptures(-1) ?? 0 },
    handicap,
    moves,
    rules,
    komi,
    boardXSize: size.width,
    boardYSize: size.height,
  };
}

/** A position's stones, as a query lists them. */
export function stonesOf({ board }: Position): Move[] {
  return board.signMap
    .flat()
    .flatMap((sign, point): Move[] => (sign ? [[sign > 0 ? "B" : "W", toGtp(point, board)]] : []));
}
