/** What a click on the board does while editing. */

import { setStone, toggleMark } from "../../record/edits";
import { marksAt } from "../../record/marks";
import { type Place, toXY } from "../../record/points";
import { refuses } from "../state/moves";
import { state } from "../state/state";
import { edit, game, node, playMove, position } from "../state/study";

export const STONE_TOOLS = { black: 1, white: -1 } as const;
export const TOOLS = [
  "move",
  "black",
  "white",
  "erase",
  "triangle",
  "square",
  "circle",
  "cross",
  "letter",
  "number",
] as const;
export type Tool = (typeof TOOLS)[number];

const [tool, setTool] = state<Tool>("move");

export { tool };

/** Plays a move into the record. */
export function addMove(place: Place): void {
  if (game.value.childAt(node.value, place) || !refuses(place)) playMove(place);
}

/** Uses the chosen tool on a point. */
export function applyTool(point: number): void {
  const [chosen, at] = [tool.value, node.value];
  const stone = position.value.board.get(toXY(point, game.value.size));
  if (chosen === "move") {
    addMove(point);
  } else if (chosen === "black" || chosen === "white") {
    edit(setStone(game.value, at, point, stone === STONE_TOOLS[chosen] ? 0 : STONE_TOOLS[chosen]));
  } else if (chosen !== "erase") {
    edit(toggleMark(game.value, at, point, chosen));
  } else if (marksAt(at.data, game.value.size).some((mark) => mark.point === point)) {
    edit(toggleMark(game.value, at, point, undefined));
  } else if (stone) {
    edit(setStone(game.value, at, point, 0));
  }
}

/** Sets what a click on the board does. */
export function chooseTool(chosen: Tool): void {
  setTool(chosen);
}
