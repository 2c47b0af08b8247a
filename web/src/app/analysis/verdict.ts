/** What the move that led to a node cost. The review speaks for the game's moves, and the ponders for tried ones. */

import type { MeasuredLoss } from "../../engine/requests/loss";
import type { Player } from "../../engine/types";
import { toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import type { GameNode } from "../../record/tree";
import { numberOf, reviewedMoveAt } from "../review/findings";
import { game } from "../state/study";
import { terms } from "../state/terms";
import { boardAnalyst } from "./ponder";

export interface MoveVerdict extends MeasuredLoss {
  readonly player: Player;
  readonly vertex: string;
  readonly uncertain?: boolean;
  readonly checked?: boolean | undefined;
}

/** What the move at a node lost, once that is known. */
export function verdictOn(node: GameNode): MoveVerdict | undefined {
  const { size } = game.value;
  const play = playAt(node, size);
  const isHandicapStone = (numberOf(node) ?? Infinity) <= (terms.value?.handicapMoves ?? 0);
  if (!play || isHandicapStone) return undefined;
  const loss = reviewedMoveAt(node)?.loss ?? boardAnalyst.value?.lossAt(node);
  return loss && { ...loss, player: play.player, vertex: toGtp(play.place, size) };
}
