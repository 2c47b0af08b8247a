/**
 * Why a move may not be played.
 *
 * A board must refuse a move at once, and with no engine, so this repeats a part of pyengine/go/position.py. The cases
 * in tests/go/legality.json hold the two together.
 */

import type GoBoard from "@sabaki/go-board";
import type { MoveRules } from "../engine/requests/terms";
import { toXY } from "./points";
import { type Play, type Position, signOf } from "./position";

export type Illegality = "occupied" | "ko" | "suicide" | "repetition";

/** Why a move is illegal, or undefined if it is legal. */
export function illegality(position: Position, play: Play, rules: MoveRules): Illegality | undefined {
  return (
    illegalityOnBoard(position.board, play, rules.suicide) ??
    (breaksSuperko(position, play, rules) ? "repetition" : undefined)
  );
}

/** Why a move is illegal by the board alone, without the positions before it. */
export function illegalityOnBoard(board: GoBoard, play: Play, suicideAllowed: boolean): Illegality | undefined {
  if (play.place === null) return undefined;
  const [sign, vertex] = [signOf(play.player), toXY(play.place, board)];
  const { overwrite, ko, suicide } = board.analyzeMove(sign, vertex);
  if (overwrite) return "occupied";
  if (ko) return "ko";
  if (!suicide) return undefined;
  const joinsGroup = board.getNeighbors(vertex).some((next) => board.get(next) === sign);
  return suicideAllowed && joinsGroup ? undefined : "suicide";
}

function breaksSuperko(position: Position, { player, place }: Play, { ko, hasButton }: MoveRules): boolean {
  if (ko === "SIMPLE" || place === null || player !== position.toPlay) return false;
  const { signMap } = position.board.makeMove(signOf(player), toXY(place, position.board));
  const isSameBoard = ({ board }: Position) =>
    board.signMap.every((row, y) => row.every((sign, x) => sign === signMap[y]?.[x]));
  for (let earlier: Position | undefined = position; earlier; earlier = earlier.previous) {
    if ((ko === "POSITIONAL" || earlier.toPlay !== player) && isSameBoard(earlier)) return true;
    // The first pass takes the button, after which no earlier position can come again.
    if (hasButton && earlier.passes === 1 && earlier.previous?.passes === 0) break;
  }
  return false;
}
