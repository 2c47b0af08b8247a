/** The engine's candidates, as people compare them. */

import type { Candidate } from "../board/types";
import type { Analysis, MoveInfo } from "../engine/types";
import { gradeOf } from "../record/loss";
import { fromGtp, type Place, type Size } from "../record/points";
import { signOf } from "../record/position";
import * as format from "./format";

/** A move with a smaller share of the most visits has hardly been searched, and its numbers mean little. */
const SEARCHED_SHARE = 0.04;

export interface Choice {
  readonly info: MoveInfo;
  readonly place: Place;
  /** How far its lead is behind the best move's in the same search, for the player to move. */
  readonly pointsLost: number;
  readonly searched: boolean;
}

/** Best first. */
export function choicesIn(analysis: Analysis | undefined, size: Size): Choice[] {
  const infos = analysis?.moveInfos.toSorted((a, b) => a.order - b.order) ?? [];
  const [best] = infos;
  if (!analysis || !best) return [];
  const enough = Math.max(2, SEARCHED_SHARE * Math.max(...infos.map((info) => info.visits)));
  return infos.map((info) => ({
    info,
    place: fromGtp(info.move, size),
    pointsLost: signOf(analysis.rootInfo.currentPlayer) * (best.scoreLead - info.scoreLead),
    searched: info === best || info.visits >= enough,
  }));
}

/** A pass has none. */
export function candidateOf({ info, place, pointsLost, searched }: Choice): Candidate[] {
  const lines = searched ? ([format.change(-pointsLost), format.shortCount(info.visits)] as const) : undefined;
  return place === null ? [] : [{ point: place, grade: gradeOf(pointsLost), best: info.order === 0, lines }];
}
