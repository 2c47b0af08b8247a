import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { makeMainLine } from "../../record/edits";
import * as study from "./study";
import { setTerms } from "./terms";

function openAtEnd(sgf: string): void {
  study.showKept({ id: "a", name: "", sgf, warnings: [], cursor: 0, updated: 0, review: "review", drill: "drill" });
  study.step(Infinity);
}

const kept = () => [study.review.value, study.drill.value];

test("moves tried after the end of a finished game are variations", () => {
  openAtEnd("(;SZ[9]RE[B+R];B[ee])");
  study.playTry(0);
  study.playTry(1);
  study.goTo(study.mainLine.value.at(-1));
  study.playTry(2);
  expect(study.sgf.value).toContain(";B[ee]\n(;)\n(;W[aa];B[ba])\n(;W[ca]))");
  expect(kept()).toEqual(["review", "drill"]);
});

test("undoing a move at the end brings back the shorter game's review and drill", () => {
  openAtEnd("(;SZ[9];B[ee])");
  study.playTry(0);
  expect(kept()).toEqual(["review", "drill"]);
  study.review.value = "longer";
  study.undo();
  expect(kept()).toEqual(["review", "drill"]);
});

test("another main line sets both aside until it is undone, also in a game that has grown", () => {
  openAtEnd("(;SZ[9];B[ee])");
  study.playMove(0);
  study.step(-Infinity);
  study.playMove(1);
  study.edit(makeMainLine(study.node.value));
  expect(kept()).toEqual([undefined, undefined]);
  study.undo();
  expect(kept()).toEqual(["review", "drill"]);
});

test("another komi sets the review aside, and leaves the drill", () => {
  openAtEnd("(;SZ[9];B[ee])");
  setTerms("chinese", 5.5);
  expect(kept()).toEqual([undefined, "drill"]);
  study.undo();
  expect(kept()).toEqual(["review", "drill"]);
});
