import { expect, test } from "vitest";
import { type EngineWorker, engineWorkers } from "../engine/requests/workers";
import type { Engine, Query } from "../engine/types";
import { Judge } from "./judge";

const never = new AbortController().signal;
const POSITION = { moves: [], rules: "chinese", boardXSize: 9, boardYSize: 9 };

/** In the place of Python, whose formula has tests of its own, each move loses the given points. */
function setUp(losses: Record<string, number>) {
  const queries: Query[] = [];
  async function* analyze(query: Query) {
    queries.push(query);
    const moveInfos = [
      { order: 1, pv: ["A1"] },
      { order: 0, pv: ["G7", "G6"] },
    ];
    yield { moveInfos, rootInfo: {} };
  }
  const engine = { analyze } as unknown as Engine;
  const call = async (_: string, { json }: { json: string }) =>
    JSON.stringify({ points: losses[JSON.parse(json).move] });
  engineWorkers.set(engine, { call } as unknown as EngineWorker);
  const judge = new Judge(POSITION, "B", "E5", 40);
  return { queries, judge: (move: string) => judge.judge(move, engine, never) };
}

test.each([
  [0, true],
  [1.4, true],
  [1.5, false],
])("a move that loses %d: good is %s", async (points, good) => {
  expect(await setUp({ D4: points }).judge("D4")).toEqual({ good, points, visits: 40, line: ["D4", "G7", "G6"] });
});

test("every move is searched once, and as deeply as the best", async () => {
  const { judge, queries } = setUp({ D4: 1, C3: 2 });
  for (const move of ["D4", "C3", "D4"]) await judge(move);
  const searched = queries.map(({ moves, allowMoves, maxVisits }) => [
    allowMoves?.[0].moves[0] ?? moves[0][1],
    maxVisits,
  ]);
  expect(searched).toEqual([
    ["E5", 40],
    ["D4", 40],
    ["C3", 40],
  ]);
});
