import { gradeOf } from "../../record/loss";
import { fromGtp, toXY } from "../../record/points";
import { opponent, signOf } from "../../record/position";
import type { Scene } from "../frame/mode";
import { recordScene } from "../frame/scene";
import { aim } from "../state/aim";
import { analysis } from "../state/analysis";
import { choices, preview } from "../state/moves";
import { lineIndex, upcoming, verdicts } from "../state/review";
import { position } from "../state/study";
import { layers } from "../state/view";
import * as format from "../text/format";

const DOTTED_MOVES = 6;
const MOST_CANDIDATES = 12;

function showsCandidates(): boolean {
  return layers.value.candidates && !layers.value.policy;
}

function variationScene(moves: readonly string[]): Scene {
  let { board } = position.value;
  const { toPlay } = position.value;
  const numbers = new Map<number, number>();
  moves.forEach((vertex, index) => {
    const place = fromGtp(vertex, board);
    if (place === null) return;
    board = board.makeMove(signOf(index % 2 ? opponent(toPlay) : toPlay), toXY(place, board));
    numbers.set(place, index + 1);
  });
  return { stones: board.signMap.flat(), numbers };
}

export function analysisScene(): Scene {
  const aimed = choices.value.find(({ place }) => place === aim.value?.place);
  if (preview.value && showsCandidates() && aimed?.searched) return variationScene(preview.value.moves);
  const shown = layers.value;
  const scene = recordScene();
  return {
    ...scene,
    placing: signOf(position.value.toPlay),
    ownership: shown.ownership ? analysis.value?.ownership : undefined,
    policy: shown.policy ? analysis.value?.policy?.slice(0, scene.stones.length) : undefined,
    candidates: showsCandidates() ? candidates() : undefined,
    dots: shown.dots && !shown.numbers ? dots(scene.stones) : undefined,
  };
}

function candidates(): Scene["candidates"] {
  return choices.value.slice(0, MOST_CANDIDATES).flatMap(({ info, place, pointsLost, searched }) => {
    const lines = searched ? ([format.change(-pointsLost), format.shortCount(info.visits)] as const) : undefined;
    return place === null ? [] : [{ point: place, grade: gradeOf(pointsLost), best: info.order === 0, lines }];
  });
}

/** The grades of the last few moves whose stones are still there, and of the next if it is a mistake. */
function dots(stones: readonly number[]): Scene["dots"] {
  const recent = verdicts.value.slice(0, lineIndex.value + 1).slice(-DOTTED_MOVES);
  const grades = new Map<number, number>();
  for (const verdict of recent) {
    if (verdict && verdict.place !== null && stones[verdict.place] === signOf(verdict.player)) {
      grades.set(verdict.place, gradeOf(verdict.points));
    }
  }
  const next = upcoming.value;
  if (next && next.place !== null) grades.set(next.place, gradeOf(next.points));
  return [...grades].map(([point, grade]) => ({ point, grade }));
}
