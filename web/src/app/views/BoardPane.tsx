import { Board, type BoardProps } from "../../board/Board";
import { gradeOf } from "../../record/loss";
import { columnNames, fromGtp, toXY } from "../../record/points";
import { opponent, playAt, signOf } from "../../record/position";
import { analysis } from "../state/analysis";
import { aim, aimAt, choices, press, preview, wheelPreview } from "../state/moves";
import { lineIndex, upcoming, verdicts } from "../state/review";
import { game, node, position, positionText, step } from "../state/study";
import { layers } from "../state/view";
import { text } from "../text";

const DOTTED_MOVES = 6;
const MOST_CANDIDATES = 12;

type Scene = Omit<BoardProps, "width" | "height" | "label">;

export function BoardPane() {
  const { size } = game.value;
  const shown = layers.value;
  return (
    <div class="board-pane" style={{ "--shape": (size.width + 1.5) / (size.height + 1.5) }} onWheel={wheelPreview}>
      <Board
        {...size}
        {...(preview.value ? variationScene(preview.value.moves) : positionScene())}
        label={text.board.label(size.width, size.height, positionText.value)}
        columns={shown.coordinates ? columnNames(size) : undefined}
        onHover={(point) => aimAt(point, showsVariation(point))}
        onPoint={(point, byTouch) => press(point, byTouch, false)}
        onSwipe={step}
      />
    </div>
  );
}

function showsCandidates(): boolean {
  return layers.value.candidates && !layers.value.policy;
}

/** Faint candidates are left out, or the board would flicker as the mouse crosses it. */
function showsVariation(point: number | undefined): boolean {
  return showsCandidates() && !!candidates()?.some((shown) => shown.lines && shown.point === point);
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

function positionScene(): Scene {
  const { size } = game.value;
  const shown = layers.value;
  const stones = position.value.board.signMap.flat();
  const aimed = aim.value?.place ?? null;
  return {
    stones,
    lastMove: playAt(node.value, size)?.place ?? undefined,
    numbers: shown.numbers ? game.value.moveNumbers(node.value) : undefined,
    ownership: shown.ownership ? analysis.value?.ownership : undefined,
    policy: shown.policy ? analysis.value?.policy?.slice(0, stones.length) : undefined,
    candidates: showsCandidates() ? candidates() : undefined,
    dots: shown.dots && !shown.numbers ? dots(stones) : undefined,
    continuations: node.value.children.flatMap((child, index) => {
      const play = playAt(child, size);
      return play && play.place !== null ? [{ point: play.place, sign: signOf(play.player), main: index === 0 }] : [];
    }),
    ghost: aimed === null ? undefined : { point: aimed, sign: signOf(position.value.toPlay) },
  };
}

function candidates(): Scene["candidates"] {
  return choices.value.slice(0, MOST_CANDIDATES).flatMap(({ info, place, pointsLost, searched }) => {
    const lines = searched ? ([text.change(-pointsLost), text.shortCount(info.visits)] as const) : undefined;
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
