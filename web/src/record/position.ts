/** What stands on the board at a node. It knows captures and the simple ko; superko and scoring are the engine's. */

import GoBoard from "@sabaki/go-board";
import type { Player } from "../engine/types";
import { type Place, type Size, sgfPoints, toXY } from "./points";
import { handicapOf } from "./terms";
import type { GameNode } from "./tree";

export interface Play {
  readonly player: Player;
  readonly place: Place;
}

export interface Position {
  readonly board: GoBoard;
  readonly toPlay: Player;
  /** Moves so far, passes included. */
  readonly moveNumber: number;
  /** Stones or the turn were set here, so the position does not follow from the moves alone. */
  readonly edited: boolean;
}

export type Illegality = "occupied" | "ko" | "suicide";

export const SETUP_SIGNS = [
  ["AE", 0],
  ["AB", 1],
  ["AW", -1],
] as const;

export function signOf(player: Player): 1 | -1 {
  return player === "B" ? 1 : -1;
}

export function opponent(player: Player): Player {
  return player === "B" ? "W" : "B";
}

function moverAt(node: GameNode): Player | undefined {
  return (["B", "W"] as const).find((player) => player in node.data);
}

export function playAt(node: GameNode, size: Size): Play | undefined {
  const player = moverAt(node);
  return player && { player, place: sgfPoints(node.data[player]?.[0] ?? "", size)[0] ?? null };
}

export function emptyPosition({ width, height }: Size): Position {
  return { board: GoBoard.fromDimensions(width, height), toPlay: "B", moveNumber: 0, edited: false };
}

/** The board once the node's setup stones are on it: the same object if they change nothing. */
function withSetup(board: GoBoard, node: GameNode): GoBoard {
  let result = board;
  for (const [property, sign] of SETUP_SIGNS) {
    for (const point of node.data[property]?.flatMap((value) => sgfPoints(value, board)) ?? []) {
      if (result.get(toXY(point, board)) === sign) continue;
      if (result === board) result = copyWithoutKo(board);
      result.set(toXY(point, board), sign);
    }
  }
  return result;
}

function copyWithoutKo(board: GoBoard): GoBoard {
  return new GoBoard(board.signMap.map((row) => [...row]))
    .setCaptures(1, board.getCaptures(1))
    .setCaptures(-1, board.getCaptures(-1));
}

/** Applies a node as it was recorded, legal or not. */
export function advance(before: Position, node: GameNode): Position {
  let board = withSetup(before.board, node);
  const stonesSet = board !== before.board;
  const play = playAt(node, board);
  if (play) {
    board = play.place === null ? copyWithoutKo(board) : board.makeMove(signOf(play.player), toXY(play.place, board));
  }
  const inTurn = play ? opponent(play.player) : before.toPlay;
  const expected = play || (node.parent && !stonesSet) ? inTurn : (nextMover(node) ?? starter(node, before));
  const stated = node.data.PL?.[0];
  const toPlay = !play && (stated === "B" || stated === "W") ? stated : expected;
  return { board, toPlay, moveNumber: before.moveNumber + (play ? 1 : 0), edited: stonesSet || toPlay !== inTurn };
}

function nextMover(node: GameNode): Player | undefined {
  let next = node.children[0];
  while (next && !moverAt(next) && !hasSetup(next)) next = next.children[0];
  return next && moverAt(next);
}

function hasSetup(node: GameNode): boolean {
  return SETUP_SIGNS.some(([property]) => property in node.data);
}

/** Many problems have no PL, and say it in their comment. */
const WHITE_STARTS = /^((?!black to|[黑黒]先|흑선).)*(white to (play|move|live|kill)|白先|白番|백선)/is;

/** Who plays after a setup that no move follows. */
function starter(node: GameNode, before: Position): Player {
  const root = node.parent ?? node;
  if (before.moveNumber > 0 || !node.data.AB) return before.toPlay;
  return handicapOf(root) >= 2 || WHITE_STARTS.test(node.data.C?.[0] ?? "") ? "W" : before.toPlay;
}

export function illegality(board: GoBoard, { player, place }: Play, suicideAllowed: boolean): Illegality | undefined {
  if (place === null) return undefined;
  const vertex = toXY(place, board);
  const { overwrite, ko, suicide } = board.analyzeMove(signOf(player), vertex);
  if (overwrite) return "occupied";
  if (ko) return "ko";
  if (!suicide) return undefined;
  const joinsGroup = board.getNeighbors(vertex).some((next) => board.get(next) === signOf(player));
  return suicideAllowed && joinsGroup ? undefined : "suicide";
}
