import { expect, test } from "vitest";
import type { Analysis } from "../engine/types";
import { gradeOf, lossOf } from "./loss";

const before = {
  rootInfo: { currentPlayer: "W", visits: 100, scoreLead: -1 },
  moveInfos: [
    { move: "C3", order: 1, visits: 20, scoreLead: 2 },
    { move: "D4", order: 0, visits: 70, scoreLead: -2 },
  ],
} as Analysis;
const after = (visits: number, scoreLead: number) => ({ rootInfo: { visits, scoreLead } }) as Analysis;

test("the move's value comes from the search that looked longer", () => {
  expect(lossOf("W", "C3", before, after(8, 9))).toEqual({ points: 4, visits: 20, best: "D4" });
  expect(lossOf("W", "C3", before, after(500, 9))).toEqual({ points: 11, visits: 100, best: "D4" });
});

test("the engine's choice and a move that beats it lose nothing", () => {
  expect(lossOf("W", "D4", before, after(500, 9))?.points).toBe(0);
  expect(lossOf("W", "A1", before, after(8, -5))?.points).toBe(0);
});

test("there is no verdict on an unsearched move, or on one out of turn", () => {
  expect(lossOf("W", "A1", before, undefined)).toBeUndefined();
  expect(lossOf("B", "C3", before, after(8, 9))).toBeUndefined();
});

test("grades begin at 0.5, 1.5, 3, 6 and 12 points", () => {
  expect([-1, 0.49, 0.5, 1.5, 2.99, 3, 6, 12, 80].map(gradeOf)).toEqual([0, 0, 1, 2, 2, 3, 4, 5, 5]);
});
