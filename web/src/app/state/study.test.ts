import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { makeMainLine, removeNode } from "../../record/edits";
import { Game } from "../../record/game";
import { writeSgf } from "../../record/sgf";
import { library } from "./library";
import * as study from "./study";
import { setTerms } from "./terms";

const CARD = { streak: 0, due: 600_001, at: 1 };
const DRILL = { version: 1, cards: { 1: CARD } };

function openAtEnd(sgf: string): void {
  study.showKept({ id: "a", name: "", sgf, warnings: [], cursor: 0, updated: 0, review: "review", drill: DRILL });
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
  expect(kept()).toEqual(["review", DRILL]);
});

test("undoing a move at the end brings back the shorter game's review and drill", () => {
  openAtEnd("(;SZ[9];B[ee])");
  study.playTry(0);
  expect(kept()).toEqual(["review", DRILL]);
  study.changeWork({ review: "longer" });
  study.undo();
  expect(kept()).toEqual(["review", DRILL]);
});

test("another main line sets both aside until it is undone, also in a game that has grown", () => {
  openAtEnd("(;SZ[9];B[ee])");
  study.playMove(0);
  study.step(-Infinity);
  study.playMove(1);
  study.edit(makeMainLine(study.node.value));
  expect(kept()).toEqual([undefined, undefined]);
  study.undo();
  expect(kept()).toEqual(["review", DRILL]);
});

test("a drill's positions before the changed move go on, and the others come back with their line", () => {
  openAtEnd("(;SZ[9];B[ee];W[cc];B[gg])");
  study.changeWork({ drill: { version: 1, cards: { 1: CARD, 3: CARD } } });
  study.step(-1);
  study.playMove(0);
  study.edit(makeMainLine(study.node.value));
  expect(kept()).toEqual([undefined, DRILL]);
  const later = { streak: 1, due: 9, at: 5 };
  study.changeWork({ drill: { version: 1, cards: { 1: later } } });
  study.undo();
  expect(kept()).toEqual(["review", { version: 1, cards: { 1: later, 3: CARD } }]);
});

test("a long line of moves and undos does not crowd out another line's review", () => {
  openAtEnd("(;SZ[9];B[ee])");
  study.step(-1);
  study.playMove(0);
  study.edit(makeMainLine(study.node.value));
  for (let point = 1; point < 20; point++) {
    study.changeWork({ review: `after ${point}` });
    study.playMove(point * 2);
  }
  for (let point = 0; point < 20; point++) study.undo();
  expect(kept()).toEqual(["review", DRILL]);
});

test("deleting many moves and undoing it all loses neither the review nor a late position of the drill", () => {
  openAtEnd(`(;SZ[9]${[..."abcdefghi"].map((x) => `;B[${x}a];W[${x}c]`).join("")})`);
  const drill = { version: 1, cards: { 1: CARD, 18: CARD } };
  study.changeWork({ drill: drill });
  for (let times = 0; times < 9; times++) {
    study.edit(removeNode(study.node.value));
    study.changeWork({ review: `partial ${times}` });
  }
  for (let times = 0; times < 9; times++) study.undo();
  expect(kept()).toEqual(["review", drill]);
});

test("a move that is tried before the library has answered keeps the review and the drill", async () => {
  const game = Game.parse("(;SZ[9]GN[Quick];B[ee])") as Game;
  const stored = { name: "", sgf: writeSgf(game.root), warnings: [], cursor: 0, updated: 0 };
  library.put({ ...stored, id: "quick", review: "review", drill: DRILL });
  const shown = study.showEntry(0, [{ game, warnings: [] }]);
  study.playMove(0);
  await shown;
  expect(kept()).toEqual(["review", DRILL]);
});

test("another komi sets the review aside, and leaves the drill", () => {
  openAtEnd("(;SZ[9];B[ee])");
  setTerms("chinese", 5.5);
  expect(kept()).toEqual([undefined, DRILL]);
  study.undo();
  expect(kept()).toEqual(["review", DRILL]);
});
