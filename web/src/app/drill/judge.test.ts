import { expect, test } from "vitest";
import type { Engine, Player, Query } from "../../engine/types";
import { Judge } from "./judge";

const never = new AbortController().signal;
const POSITION = { moves: [], rules: "chinese", boardXSize: 9, boardYSize: 9 };
const BLACK_LEADS: Record<string, number> = { E5: 2, D4: 0.6, C3: 0.5, F6: 9 };

function setUp(player: Player) {
  const queries: Query[] = [];
  async function* analyze(query: Query) {
    queries.push(query);
    const moveInfos = [
      { order: 1, pv: ["A1"] },
      { order: 0, pv: ["G7", "G6"] },
    ];
    yield { moveInfos, rootInfo: { scoreLead: BLACK_LEADS[query.moves[0][1]] } };
  }
  const judge = new Judge(POSITION, player, "E5", 40);
  return { queries, judge: (move: string) => judge.judge(move, { analyze } as unknown as Engine, never) };
}

test.each([
  ["B", "D4", true, 1.4],
  ["B", "C3", false, 1.5],
  ["B", "F6", true, 0],
  ["W", "F6", false, 7],
  ["W", "C3", true, 0],
] as const)("%s's %s: good is %s, with a loss of %d", async (player, move, good, points) => {
  expect(await setUp(player).judge(move)).toEqual({
    good,
    points: expect.closeTo(points),
    visits: 40,
    line: [move, "G7", "G6"],
  });
});

test("every move is searched once, and as deeply as the best", async () => {
  const { judge, queries } = setUp("B");
  for (const move of ["D4", "C3", "D4"]) await judge(move);
  expect(queries.map(({ moves, maxVisits }) => [moves[0][1], maxVisits])).toEqual([
    ["E5", 40],
    ["D4", 40],
    ["C3", 40],
  ]);
});
