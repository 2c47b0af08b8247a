/** What the analysis says about the moves of the current line. */

import { computed, signal } from "@preact/signals";
import type { Player } from "../../engine/types";
import { type Loss, lossOf, MISTAKE_POINTS } from "../../record/loss";
import { type Place, toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import type { GameNode } from "../../record/tree";
import { words } from "../analysis/text";
import { analyst, reviewVisits } from "./analysis";
import { say } from "./notices";
import { game, goTo, line, node } from "./study";

export interface Verdict extends Loss {
  readonly player: Player;
  readonly place: Place;
  readonly vertex: string;
}

export const lineIndex = computed(() => line.value.indexOf(node.value));

/** For each node of the line, the verdict on the move that led to it. */
export const verdicts = computed(() =>
  line.value.map((at): Verdict | undefined => {
    const { size } = game.value;
    const play = playAt(at, size);
    const before = at.parent && analyst.value?.at(at.parent);
    if (!play || !before || game.value.positionAt(at).edited) return undefined;
    const vertex = toGtp(play.place, size);
    const loss = lossOf(play.player, vertex, before, analyst.value?.at(at));
    return loss && { ...play, ...loss, vertex };
  }),
);

export const reviewedCount = computed(
  () => line.value.filter((at) => analyst.value?.isReviewed(at, reviewVisits.value)).length,
);
export const reviewFinished = computed(() => reviewedCount.value === line.value.length);

export function isMistake(verdict: Verdict | undefined): verdict is Verdict {
  return verdict !== undefined && verdict.points >= MISTAKE_POINTS;
}

const lastStop = signal<GameNode | undefined>(undefined);

/** The verdict on the next move, if it is a mistake, or was taken for one when the user came here to look at it. */
export const upcoming = computed(() => {
  const next = verdicts.value[lineIndex.value + 1];
  return lastStop.value === node.value || isMistake(next) ? next : undefined;
});

/** Goes to the position just before a mistake, where the board shows what to play instead. */
export function goToMistake(direction: 1 | -1): void {
  const stops = verdicts.value.flatMap((verdict, index) => (isMistake(verdict) ? [index - 1] : []));
  const here = lineIndex.value;
  const stop = direction > 0 ? stops.find((index) => index > here) : stops.filter((index) => index < here).at(-1);
  if (stop === undefined) {
    say(words.review.noneFurther(reviewFinished.value));
    return;
  }
  lastStop.value = line.value[stop];
  goTo(lastStop.value);
}
