/** Trying moves: the engine's candidates, aiming at a point, previewing a variation, and playing. */

import { computed } from "@preact/signals";
import type { MoveInfo } from "../../engine/types";
import { pointsBehind } from "../../record/loss";
import { fromGtp, type Place, toGtp } from "../../record/points";
import { illegality } from "../../record/position";
import { text } from "../text";
import { aim, aimAt } from "./aim";
import { analysis } from "./analysis";
import { say } from "./notices";
import { game, playMove, position, terms } from "./study";

/** A move with a smaller share of the most visits has hardly been searched, and its numbers mean little. */
const SEARCHED_SHARE = 0.04;

export interface Choice {
  readonly info: MoveInfo;
  readonly place: Place;
  /** Against the best move, for the player to move. */
  readonly pointsLost: number;
  readonly searched: boolean;
}

/** Best first. */
export const choices = computed((): Choice[] => {
  const infos = analysis.value?.moveInfos.toSorted((a, b) => a.order - b.order) ?? [];
  const [best] = infos;
  if (!best) return [];
  const enough = Math.max(2, SEARCHED_SHARE * Math.max(...infos.map((info) => info.visits)));
  return infos.map((info) => ({
    info,
    place: fromGtp(info.move, game.value.size),
    pointsLost: pointsBehind(position.value.toPlay, best, info),
    searched: info === best || info.visits >= enough,
  }));
});

/** The moves of the variation that is being previewed, and how many it has in all. */
export const preview = computed(() => {
  const pv = choices.value.find(({ place }) => place === aim.value?.place)?.info.pv;
  return aim.value?.depth && pv?.length ? { moves: pv.slice(0, aim.value.depth), length: pv.length } : undefined;
});

/** Listens for the wheel, and leaves it to the page unless a variation is shown. */
export function wheelPreview(event: WheelEvent): void {
  if (!aim.value || !preview.value || event.ctrlKey) return;
  event.preventDefault();
  const depth = Math.max(1, preview.value.moves.length + Math.sign(event.deltaY));
  aimAt(aim.value.place, Math.min(depth, preview.value.length));
}

/** A finger has no hover and little precision, so its first tap only aims. */
export function press(place: Place, byTouch: boolean): void {
  if (byTouch && aim.value?.place !== place) aimAt(place);
  else tryMove(place);
}

export function tryMove(place: Place): void {
  const { board, toPlay } = position.value;
  // The engine's policy marks what its rules forbid. If the page sees no reason, it is the superko.
  const forbidden = place !== null && (analysis.value?.policy?.[place] ?? 0) < 0;
  const plainReason = illegality(board, { player: toPlay, place }, terms.value.suicide && !forbidden);
  const reason = plainReason ?? (forbidden && "repetition");
  aimAt(undefined);
  if (reason) say(text.board.illegal[reason](toGtp(place, board)));
  else playMove(place);
}

export function playBest(): void {
  const [best] = choices.value;
  if (best) tryMove(best.place);
}
