import { Comment, GameInfo, Players } from "../frame/GameInfo";
import type { Mode } from "../frame/mode";
import { Branches, LayerSwitches, Steps } from "../frame/Steps";
import { Evaluation } from "../review/Review";
import { playBest, tryMove, wheelPreview } from "../state/moves";
import { toggleLayer } from "../state/view";
import { text } from "../text";
import { MoveChips, MoveTable } from "./Moves";
import { analysisScene } from "./scene";

export const analyseMode: Mode = {
  scene: analysisScene,
  onPoint: tryMove,
  onWheel: wheelPreview,
  keys: {
    enter: playBest,
    p: () => tryMove(null),
    e: () => toggleLayer("candidates"),
    r: () => toggleLayer("policy"),
    t: () => toggleLayer("ownership"),
    w: () => toggleLayer("dots"),
  },
  Bar: () => (
    <Steps>
      <button type="button" class="quiet" onClick={() => tryMove(null)}>
        {text.steps.pass}
      </button>
    </Steps>
  ),
  Panel: () => (
    <>
      <MoveChips />
      <Branches />
      <section class="card game">
        <Players />
        <GameInfo />
      </section>
      <section class="card">
        <Evaluation />
      </section>
      <Comment />
      <LayerSwitches />
      <MoveTable />
    </>
  ),
};
