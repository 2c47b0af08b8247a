import { expect, test } from "vitest";
import { Game } from "../../record/game";
import { toSgf } from "../../record/points";
import { walk } from "../../record/tree";
import { commentOn, lineAfter, linesFrom } from "./solution";

function read(variations: string, from = 0) {
  const game = Game.parse(`(;SZ[9]AB[ii]AW[hh]C[Find the correct move. RIGHT]${variations})`) as Game;
  return { game, lines: linesFrom(game, walk(game.root, from), () => true) };
}

function verdicts(variations: string, from = 0): string[] {
  const { game, lines } = read(variations, from);
  return lines.map(({ steps, isRight }) => (isRight ? "+" : "-") + steps.map(({ place }) => toSgf(place, game.size)));
}

test.each([
  "C[RIGHT]",
  "C[Well done RIGHTCHOICE]",
  "C[Correct]",
  "C[Also correct. The other way is wrong]",
  "C[White is dead. Correct!]",
  "C[That's right!]",
  "C[Correct answer]",
  "C[White is dead, so this is the right answer.]",
  "C[A mistake? Mistake? No. Correct.]",
  "N[Solution 1]",
  "N[正解图]",
  "C[정답입니다]",
  "TE[1]",
  "GB[1]",
])("%s marks a line as right, wherever it stands", (mark) => {
  expect(verdicts(`(;B[aa];W[bb])(;B[cc]${mark})`)).toEqual(["+cc", "-aa,bb"]);
});

test.each([
  "C[Wrong]",
  "C[Incorrect]",
  "C[Not correct]",
  "C[Wrong. Correct: A]",
  "C[This fails]",
  "N[失败图]",
  "C[失敗。正解はA]",
  "C[不正解]",
  "C[실패]",
  "BM[1]",
  "WV[]",
  "GW[1]",
])("%s marks a line as wrong, even the first", (mark) => {
  expect(verdicts(`(;B[aa]${mark};W[bb])(;B[cc])`)).toEqual(["+cc", "-aa,bb"]);
});

test.each([
  "The correct move is A",
  "Right side first",
  "White lives on the right.",
  "正解はAです",
  "COPYRIGHT me",
  "Correct? No: White lives.",
  "正解？",
  "A is the right move.",
])('"%s" is no mark', (comment) => {
  expect(verdicts(`(;B[aa])(;B[cc]C[${comment}])`)).toEqual(["+aa"]);
});

test("a mark on the first move holds for the opponent's variations, and not for the solver's", () => {
  expect(verdicts(";B[aa]C[Correct](;W[bb](;B[cc])(;B[dd]))(;W[ee];B[ff])")).toEqual(["+aa,bb,cc", "+aa,ee,ff"]);
});

test("the rest of a game is no solution", () => {
  expect(verdicts(";B[aa];W[bb];B[cc]", 2)).toEqual([]);
});

test("branches that are named before their first move, and begin alike, are one tree", () => {
  const { lines } = read("(;N[失败];B[aa];W[ba];B[da])(;N[正解];B[aa];W[ba];B[ca])");
  const isRight = (...places: number[]) => lineAfter(lines, places)?.isRight;
  expect([isRight(0), isRight(0, 1, 2), isRight(0, 1, 3), isRight(5)]).toEqual([true, true, false, undefined]);
});

test("a comment loses the words that are meant for a program", () => {
  expect(commentOn(read(";B[aa]C[Well done RIGHT]").lines[0]?.steps[0]?.node as never)).toBe("Well done");
});
