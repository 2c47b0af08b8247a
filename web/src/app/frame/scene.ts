import { playAt, signOf } from "../../record/position";
import { game, node, position } from "../state/study";
import { layers } from "../state/view";
import type { Scene } from "./mode";

/** The open game's position, with its last move, its next moves and, if they are switched on, the move numbers. */
export function recordScene(): Scene {
  const { size } = game.value;
  return {
    stones: position.value.board.signMap.flat(),
    lastMove: playAt(node.value, size)?.place ?? undefined,
    numbers: layers.value.numbers ? game.value.moveNumbers(node.value) : undefined,
    continuations: node.value.children.flatMap((child, index) => {
      const play = playAt(child, size);
      return play && play.place !== null ? [{ point: play.place, sign: signOf(play.player), main: index === 0 }] : [];
    }),
  };
}
