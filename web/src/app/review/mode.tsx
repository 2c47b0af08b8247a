/** The Review tab: its panel, its board and its keys. */

import "./review.css";
import { batch } from "@preact/signals";
import { fromGtp, toGtp } from "../../record/points";
import { switchBranch } from "../../record/tree";
import { wheelPreview } from "../analysis/choices";
import { ANALYSIS_KEYS } from "../analysis/mode";
import { tryMove } from "../analysis/moves";
import { startPondering } from "../analysis/ponder";
import { analysisScene } from "../analysis/scene";
import { Comment, GameCard } from "../frame/GameInfo";
import type { Keys, Mode } from "../frame/mode";
import { Branches, LayerSwitches, LineSteps, Steps } from "../frame/Steps";
import { together } from "../state/analysis";
import { game, goTo, node } from "../state/study";
import { showMode } from "../state/view";
import { text } from "../text";
import { Cards } from "./Cards";
import { moveNodes } from "./findings";
import { Graph } from "./Graph";
import { Guide } from "./Guide";
import {
  announceMistakes,
  closeMistake,
  explainOnOpening,
  goToMistake,
  openMistake,
  showLine,
  shownLine,
  stepInReview,
} from "./looking";
import { Phases } from "./Phases";
import { reviewFinished, startReviewing } from "./run";
import { words } from "./text";
import { WhyCard, whyScene } from "./Why";

/** The position on the board gets little while the review needs the engine. */
const GLANCE = { visits: 16, settleMilliseconds: 400, isBesideReview: true };
const LOOK = { visits: 100, settleMilliseconds: 120 };
const MOST_CANDIDATES = 4;

const KEYS: Keys = {
  ...ANALYSIS_KEYS,
  arrowup: () => goTo(switchBranch(node.value, -1)),
  arrowdown: () => goTo(switchBranch(node.value, 1)),
  n: (shift) => goToMistake(shift ? -1 : 1),
};
const WHY_KEYS: Keys = {
  ...KEYS,
  arrowup: () => showLine("played"),
  arrowdown: () => showLine("better"),
  enter: () => showLine("better"),
  escape: closeMistake,
};

export const reviewMode: Mode = {
  enter: () =>
    together(
      startPondering(() => (reviewFinished.value ? LOOK : GLANCE)),
      startReviewing(),
      announceMistakes(),
      explainOnOpening(),
    ),
  scene: () => (openMistake.value ? whyScene(openMistake.value) : analysisScene(MOST_CANDIDATES)),
  onPoint,
  onWheel: (event) => openMistake.value || wheelPreview(event),
  step: stepInReview,
  get keys() {
    return openMistake.value ? WHY_KEYS : KEYS;
  },
  Bar,
  Panel,
};

/** In an open mistake, its two moves start their lines. Any other point is a question: what if this were played? */
function onPoint(point: number): void {
  const { size } = game.value;
  const [mistake, vertex] = [openMistake.value, toGtp(point, size)];
  const shown = mistake ? shownLine.value.moves.slice(0, shownLine.value.depth) : [];
  if (shown.length === 0 && vertex === mistake?.move) showLine("played");
  else if (shown.length === 0 && vertex === mistake?.loss.best) showLine("better");
  else
    batch(() => {
      for (const move of [...shown, vertex]) tryMove(fromGtp(move, size));
    });
}

function Bar() {
  const { name, moves, depth } = shownLine.value;
  if (!openMistake.value) return <Steps />;
  return (
    <LineSteps
      name={words.why.lineNames[name]}
      depth={depth}
      length={moves.length}
      onStep={(steps) => showLine(name, depth + steps)}
    />
  );
}

function Panel() {
  const mistake = openMistake.value;
  if (moveNodes.value.length === 1) return <NoMoves />;
  return (
    <>
      <GameCard />
      {mistake ? <WhyCard mistake={mistake} /> : <Branches />}
      <Graph />
      {!mistake && <Guide />}
      <Comment />
      <Cards />
      <Phases />
      {!mistake && <LayerSwitches names={["candidates", "ownership", "dots"]} />}
    </>
  );
}

function NoMoves() {
  return (
    <>
      <GameCard />
      <Comment />
      <section class="card stack">
        <p>{words.noMoves}</p>
        <button type="button" class="primary" onClick={() => showMode("analyse")}>
          {text.modes.analyse}
        </button>
      </section>
    </>
  );
}
