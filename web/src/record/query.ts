/** From a line of the tree to the engine's queries. */

import type { Move, Query } from "../engine/types";
import type { Game } from "./game";
import { toGtp } from "./points";
import { type Position, playAt } from "./position";
import type { Terms } from "./terms";
import { type GameNode, pathTo } from "./tree";

/** A run of moves. A query cannot hold setup stones in mid-game, so each setup starts a new run. */
export interface Run {
  readonly query: Query;
  /** The nodes that show each turn. A node with only a comment shares the turn of the one before it. */
  readonly turns: GameNode[][];
}

/** `line` starts at the root. */
export function runsOf(game: Game, line: readonly GameNode[], { rules, komi }: Terms): Run[] {
  const runs: Run[] = [];
  let moves: Move[] = [];
  let turns: GameNode[][] = [];
  for (const node of line) {
    const position = game.positionAt(node);
    const play = playAt(node, game.size);
    if (!node.parent || position.edited) {
      moves = [];
      turns = [[node]];
      const start = { initialStones: stonesOf(position), initialPlayer: position.toPlay };
      runs.push({
        query: { ...start, moves, rules, komi, boardXSize: game.size.width, boardYSize: game.size.height },
        turns,
      });
    } else if (play) {
      moves.push([play.player, toGtp(play.place, game.size)]);
      turns.push([node]);
    } else {
      turns.at(-1)?.push(node);
    }
  }
  return runs;
}

function stonesOf({ board }: Position): Move[] {
  return board.signMap
    .flat()
    .flatMap((sign, point): Move[] => (sign ? [[sign > 0 ? "B" : "W", toGtp(point, board)]] : []));
}

/** The query for the position at a node. */
export function queryAt(game: Game, node: GameNode, terms: Terms): Query {
  return (runsOf(game, pathTo(node), terms).at(-1) as Run).query;
}
