/** The Play tab: its panel, its board and its keys. */

import "./play.css";
import { effect } from "@preact/signals";
import { territoryOf } from "../../common/pictures";
import { sgfPoints } from "../../record/points";
import { signOf } from "../../record/position";
import type { Mode, Scene } from "../frame/mode";
import { Steps } from "../frame/Steps";
import { recordScene } from "../frame/scene";
import { pauseEngine, together } from "../state/analysis";
import { tabNews } from "../state/keeping";
import { game, goTo, node, nodeData, position, step } from "../state/study";
import { count, keepCounting, toggleChain } from "./counting";
import { GamePanel } from "./GamePanel";
import { isHumansTurn, lastNode, match, stage, toPlay } from "./match";
import { NewGame } from "./NewGame";
import { choices, handicapStones, placeHandicaps, settingUp } from "./setup";
import { words } from "./text";
import { playHuman, runClocks, takeBack, takeTurns, waitingStone } from "./turns";

export const playMode: Mode = {
  enter() {
    if (match.value) goTo(lastNode.value);
    return together(placeHandicaps(), takeTurns(), runClocks(), keepCounting(), yieldToOtherTab());
  },
  scene: () => (settingUp.value ? setupScene() : gameScene()),
  onPoint(point) {
    if (settingUp.value) return;
    if (stage.value === "counting" && node.value === lastNode.value) toggleChain(point);
    else playHuman(point);
  },
  step: (steps) => settingUp.value || step(steps),
  keys: { p: () => playHuman(null), "ctrl+z": () => settingUp.value || takeBack() },
  Panel: () => (settingUp.value ? <NewGame /> : <GamePanel />),
  Bar: () => (settingUp.value ? null : <Steps />),
};

/** If the engine answered in both tabs, the game would split in two. */
function yieldToOtherTab(): () => void {
  return effect(() => {
    if (tabNews.value?.kind === "followed" && stage.peek() === "playing") pauseEngine();
  });
}

function setupScene(): Scene {
  const { side } = choices.value;
  const stones = Array.from({ length: side * side }, (_, point) => (handicapStones.value?.includes(point) ? 1 : 0));
  return { size: { width: side, height: side }, stones, description: words.newGame };
}

function gameScene(): Scene {
  const scene = { ...recordScene(), continuations: undefined };
  if (node.value !== lastNode.value) return scene;
  if (stage.value !== "playing") return { ...scene, ...countedBoard() };
  const sign = signOf(toPlay.value);
  if (waitingStone.value !== undefined) return { ...scene, ghost: { point: waitingStone.value, sign } };
  return isHumansTurn.value ? { ...scene, placing: sign } : scene;
}

/** The count under way, or the one that the record holds. */
function countedBoard(): Pick<Scene, "territory" | "dead"> {
  const now = stage.value === "counting" ? count.value : undefined;
  const territory = territoryOf(position.value.board.signMap.flat(), (player) => {
    const recorded = nodeData.value[`T${player}`]?.flatMap((value) => sgfPoints(value, game.value.size));
    return now?.shares[player].territory ?? recorded;
  });
  return { territory, dead: new Set(now?.dead ?? match.value?.dead) };
}
