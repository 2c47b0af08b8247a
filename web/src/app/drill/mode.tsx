/** The Drill tab: its panel, its board and its keys. */

import "./drill.css";
import type { Region } from "../../board/types";
import { fromGtp, toXY } from "../../record/points";
import { signOf } from "../../record/position";
import type { Mode, Scene } from "../frame/mode";
import { LineSteps } from "../frame/Steps";
import { lineScene, recordScene } from "../frame/scene";
import type { Mistake } from "../review/findings";
import { game } from "../state/study";
import { text } from "../text";
import { DueElsewhere } from "./Due";
import { Question } from "./Question";
import { Finish, Start } from "./Rounds";
import {
  answer,
  attempt,
  bestLine,
  depth,
  hinted,
  nextProblem,
  problem,
  round,
  startDrilling,
  stepAnswer,
  tried,
  tryAgain,
} from "./session";
import { words } from "./text";

export const drillMode: Mode = {
  enter: startDrilling,
  scene,
  onPoint: (point) => (answer.value?.good === false ? tryAgain() : attempt(point)),
  step: stepAnswer,
  keys: {
    p: () => attempt(null),
    n: nextProblem,
    enter: () => (answer.value?.good ? nextProblem() : tryAgain()),
  },
  Bar,
  Panel,
};

function scene(): Scene {
  const asked = problem.value;
  if (answer.value && depth.value) return lineScene(answer.value.line.slice(0, depth.value), asked?.color);
  if (tried.value) return lineScene([tried.value], asked?.color);
  const bare = { ...recordScene(), continuations: undefined };
  if (!asked || answer.value) return bare;
  return { ...bare, placing: signOf(asked.color), region: hinted.value ? around(asked) : undefined };
}

/** A square that holds the best move, but not at its centre, which would give it away. */
function around({ number }: Mistake): Region | undefined {
  const { size } = game.value;
  const best = fromGtp(bestLine.value[0] ?? "pass", size);
  if (best === null) return undefined;
  const side = Math.min(size.width, size.height, size.width > 9 ? 6 : 4);
  const [x, y] = toXY(best, size);
  const start = (at: number, room: number, shift: number) =>
    Math.max(0, Math.min(room - side, at - 1 - (shift % Math.max(1, side - 2))));
  const corner = start(y, size.height, number >> 1) * size.width + start(x, size.width, number);
  return [corner, corner + (side - 1) * (size.width + 1)];
}

function Bar() {
  const given = answer.value;
  if (given)
    return (
      <LineSteps
        name={given.good ? words.line : words.refutationLine}
        depth={depth.value}
        length={given.line.length}
        onStep={stepAnswer}
      />
    );
  return (
    <div class="steps">
      {problem.value && (
        <button type="button" class="quiet" onClick={() => attempt(null)}>
          {text.steps.pass}
        </button>
      )}
    </div>
  );
}

function Panel() {
  if (problem.value) return <Question problem={problem.value} />;
  return (
    <>
      {round.value ? <Finish /> : <Start />}
      <DueElsewhere />
    </>
  );
}
