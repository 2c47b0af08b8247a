import { expect, test } from "vitest";
import { fates, regionQuery } from "./region";

test("both players get the rectangle's points and the pass, whichever corners were chosen", () => {
  const size = { width: 4, height: 3 };
  const moves = ["B2", "C2", "B1", "C1", "pass"];
  for (const corners of [
    [5, 10],
    [10, 5],
    [6, 9],
  ] as const) {
    expect(regionQuery(corners, size).allowMoves).toMatchObject([
      { player: "B", moves },
      { player: "W", moves },
    ]);
  }
});

test("a stone's fate is seen from its own side, and stones outside are not counted", () => {
  const [stones, ownership] = [
    [1, 1, -1, -1, 0, 1],
    [0.9, -0.2, 0.8, -0.6, 1, -1],
  ];
  expect(fates("B", [0, 1, 2, 3, 4], stones, ownership)).toEqual({ alive: 1, unsettled: 1, dead: 0 });
  expect(fates("W", [0, 1, 2, 3, 4], stones, ownership)).toEqual({ alive: 1, unsettled: 0, dead: 1 });
});
