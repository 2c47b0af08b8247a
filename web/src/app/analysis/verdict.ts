import type { Player } from "../../engine/types";
import { type Loss, lossOf } from "../../record/loss";
import { toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import type { GameNode } from "../../record/tree";
import { reviewedMoveAt } from "../review/findings";
import { game } from "../state/study";
import { boardAnalyst } from "./ponder";

export interface Verdict extends Loss {
  readonly player: Player;
  readonly vertex: string;
  readonly uncertain?: boolean;
}

/** What the move that led to a node cost. The review speaks for the game's moves, and the ponders for tried ones. */
export function verdictOn(node: GameNode): Verdict | undefined {
  const { size } = game.value;
  const play = playAt(node, size);
  if (!play || !node.parent) return undefined;
  const vertex = toGtp(play.place, size);
  const before = game.value.positionAt(node).edited ? undefined : boardAnalyst.value?.at(node.parent);
  const loss =
    reviewedMoveAt(node)?.loss ?? (before && lossOf(play.player, vertex, before, boardAnalyst.value?.at(node)));
  return loss && { ...loss, player: play.player, vertex };
}
