import { expect, test } from "vitest";
import type { Terms } from "../engine/requests/terms";
import type { Engine, Query } from "../engine/types";
import { readClean } from "../record/clean";
import { pathTo, walk } from "../record/tree";
import { Analyst } from "./analyst";

const never = new AbortController().signal;

/** Its engine reports after one visit and after all of them, with the number of moves as the lead. */
function setUp(beforeReply = (_: number) => {}) {
  const [game] = readClean("(;SZ[9];B[aa];W[bb];B[cc])") ?? [];
  const queries: Query[] = [];
  async function* analyze(query: Query) {
    queries.push(query);
    for (const visits of [1, query.maxVisits]) {
      beforeReply(visits);
      yield { isDuringSearch: visits === 1, moveInfos: [], rootInfo: { visits, scoreLead: query.moves.length } };
    }
  }
  const analyst = new Analyst(
    { analyze, info: {} } as unknown as Engine,
    game,
    { rules: "japanese" } as Terms,
    () => {},
  );
  return { analyst, queries, line: pathTo(walk(game.root, Infinity)) };
}

test("ponders that overlap reach their own nodes", async () => {
  const { analyst, line } = setUp();
  await Promise.all(line.toReversed().map((node) => analyst.ponder(node, 8, never)));
  expect(line.map((node) => analyst.at(node)?.rootInfo.scoreLead)).toEqual([0, 1, 2, 3]);
});

test("a position is searched again only to go deeper", async () => {
  const { analyst, queries, line } = setUp();
  for (const visits of [100, 100, 16, 400]) await analyst.ponder(line[1], visits, never);
  expect(queries.map((query) => query.maxVisits)).toEqual([100, 400]);
});

test("the early reports of a longer search do not replace a deeper result", async () => {
  const seen: unknown[] = [];
  const { analyst, line } = setUp(() => seen.push(analyst.at(line[1])?.rootInfo.visits));
  for (const visits of [10, 50]) await analyst.ponder(line[1], visits, never);
  expect(seen).toEqual([undefined, 1, 10, 10]);
});

test("the last reply of a stopped search does not count as finishing it", async () => {
  const controller = new AbortController();
  const { analyst, line } = setUp((visits) => visits > 1 && controller.abort());
  await expect(analyst.ponder(line[1], 100, controller.signal)).rejects.toThrow("abort");
  expect(analyst.isPondered(line[1], 100)).toBe(false);
});
