/** What the board shows of an analysis. */

import type { Dot } from "../../board/types";
import { candidateOf } from "../../common/choices";
import { gradeOf } from "../../record/loss";
import { playAt, signOf } from "../../record/position";
import { pathTo } from "../../record/tree";
import type { Scene } from "../frame/mode";
import { lineScene, recordScene } from "../frame/scene";
import { aim } from "../state/aim";
import { game, node, position } from "../state/study";
import { layers } from "../state/view";
import { aimedChoice, choices } from "./choices";
import { analysis } from "./ponder";
import { verdictOn } from "./verdict";

const DOTTED_MOVES = 6;

/** The position with the layers that are switched on, or the variation of the candidate that is aimed at. */
export function analysisScene(mostCandidates: number): Scene {
  const shown = layers.value;
  const drawn = shown.candidates && !shown.policy ? choices.value.slice(0, mostCandidates) : [];
  const [aimed, { depth = 0, listed = false } = {}] = [aimedChoice.value, aim.value];
  const placing = signOf(position.value.toPlay);
  // Faint candidates show no variation, or the board would flicker as the mouse crosses it.
  if (aimed && depth && (listed || (aimed.searched && drawn.includes(aimed)))) {
    return { ...lineScene(aimed.info.pv.slice(0, depth)), description: undefined, placing };
  }
  const scene = recordScene();
  return {
    ...scene,
    placing,
    ownership: shown.ownership ? analysis.value?.ownership : undefined,
    policy: shown.policy ? analysis.value?.policy?.slice(0, scene.stones.length) : undefined,
    candidates: drawn.flatMap(candidateOf),
    dots: shown.dots && !shown.numbers ? dots(scene.stones) : undefined,
  };
}

/** The grades of the last few moves whose stones are still there. */
function dots(stones: readonly number[]): Dot[] {
  const grades = new Map<number, number>();
  for (const at of pathTo(node.value).slice(-DOTTED_MOVES)) {
    const [play, verdict] = [playAt(at, game.value.size), verdictOn(at)];
    if (verdict && play && play.place !== null && stones[play.place] === signOf(play.player)) {
      grades.set(play.place, gradeOf(verdict.points));
    }
  }
  return [...grades].map(([point, grade]) => ({ point, grade }));
}
