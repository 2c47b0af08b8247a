import { marksAt } from "../../record/marks";
import { fromGtp, toXY } from "../../record/points";
import { opponent, playAt, signOf } from "../../record/position";
import { game, node, nodeData, position } from "../state/study";
import { layers } from "../state/view";
import { text } from "../text";
import type { Scene } from "./mode";

/** The open game's position, with its marks, its last and next moves and, if they are switched on, the move numbers. */
export function recordScene(): Scene {
  const { size } = game.value;
  return {
    stones: position.value.board.signMap.flat(),
    lastMove: playAt(node.value, size)?.place ?? undefined,
    numbers: layers.value.numbers ? game.value.moveNumbers(node.value) : undefined,
    marks: marksAt(nodeData.value, size),
    continuations: node.value.children.flatMap((child, index) => {
      const play = playAt(child, size);
      return play && play.place !== null ? [{ point: play.place, sign: signOf(play.player), main: index === 0 }] : [];
    }),
  };
}

/** Moves played out from the open game's position, numbered, with the players taking turns. */
export function lineScene(moves: readonly string[], first = position.value.toPlay): Scene {
  let [board, player] = [position.value.board, first];
  const numbers = new Map<number, number>();
  let description: string | undefined;
  moves.forEach((vertex, index) => {
    const place = fromGtp(vertex, board);
    if (place !== null) {
      board = board.makeMove(signOf(player), toXY(place, board));
      numbers.set(place, index + 1);
    }
    description = text.board.position(index + 1, player, vertex);
    player = opponent(player);
  });
  const lastMove = fromGtp(moves.at(-1) ?? "pass", board) ?? undefined;
  const stones = board.signMap.flat();
  // A stone that was captured leaves its number, or the line could not be followed.
  const marks = [...numbers].flatMap(([point, number]) => (stones[point] ? [] : [{ point, label: String(number) }]));
  return { stones, numbers, marks, lastMove, description };
}
