/** The Analyse tab: its panel, its board and its keys. */

import "./analysis.css";
import { pointsIn } from "../../common/region";
import { Comment, GameCard } from "../frame/GameInfo";
import type { Keys, Mode, Scene } from "../frame/mode";
import { Branches, LayerSwitches, Steps } from "../frame/Steps";
import { recordScene } from "../frame/scene";
import { engineInfo } from "../state/engine";
import { ensureGame, game } from "../state/study";
import { toggleLayer } from "../state/view";
import { text } from "../text";
import { aimedChoice, choices, wheelPreview } from "./choices";
import { Evaluation, LastMove } from "./Evaluation";
import { MoveChips, MoveTable } from "./MoveLists";
import { playBest, tryMove } from "./moves";
import { startPondering } from "./ponder";
import { Ranks } from "./Ranks";
import { RegionCard } from "./RegionCard";
import { analysisScene } from "./scene";
import { addCorner, chooseRegion, corners, dropRegion, region, shownRegion } from "./selection";
import { words } from "./text";

const EFFORT = { visits: 500, settleMilliseconds: 60 };
const MOST_CANDIDATES = 12;

export const ANALYSIS_KEYS: Keys = {
  enter: playBest,
  p: () => tryMove(null),
  e: () => toggleLayer("candidates"),
  r: () => toggleLayer("policy"),
  t: () => toggleLayer("ownership"),
  w: () => toggleLayer("dots"),
};

export const analyseMode: Mode = {
  enter() {
    ensureGame();
    return startPondering(() => EFFORT);
  },
  scene,
  onPoint: (point) => (corners.value ? addCorner(point) : tryMove(point)),
  onWheel: wheelPreview,
  get keys() {
    return corners.value ? { escape: dropRegion } : ANALYSIS_KEYS;
  },
  Bar,
  Panel,
};

function scene(): Scene {
  if (corners.value) return { ...recordScene(), region: shownRegion.value };
  const shown = analysisScene(MOST_CANDIDATES);
  if (!region.value) return shown;
  // The search's own ownership averages over the tries that fail, which blurs life and death.
  const ownership = shown.candidates && (aimedChoice.value ?? choices.value[0])?.info.ownership;
  const inside = new Set(pointsIn(region.value, game.value.size));
  return {
    ...shown,
    ownership: ownership?.map((owner, point) => (inside.has(point) ? owner : 0)),
    region: region.value,
  };
}

function Bar() {
  return (
    <Steps>
      <button type="button" class="quiet" onClick={() => tryMove(null)}>
        {text.steps.pass}
      </button>
    </Steps>
  );
}

function Panel() {
  const limited = !!(region.value || corners.value);
  return (
    <>
      <GameCard />
      <MoveChips />
      <RegionCard />
      <Branches />
      <section class="card stack" aria-label={text.modes.analyse}>
        <Evaluation />
        {!limited && <LastMove />}
      </section>
      <Comment />
      <LayerSwitches names={["candidates", "ownership", "policy"]}>
        <button type="button" aria-pressed={limited} onClick={limited ? dropRegion : chooseRegion}>
          {words.region.name}
        </button>
      </LayerSwitches>
      {engineInfo.value?.humanNet && <Ranks />}
      <MoveTable />
    </>
  );
}
