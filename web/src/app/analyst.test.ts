import { expect, test } from "vitest";
import type { Engine, Query } from "../engine/types";
import { readClean } from "../record/clean";
import { termsOf } from "../record/terms";
import { pathTo, walk } from "../record/tree";
import { Analyst } from "./analyst";

const never = new AbortController().signal;

/** Its engine gives each turn all the visits asked for, and the turn's number as the lead. */
function setUp(beforeReply = () => {}) {
  const [game] = readClean("(;SZ[9];B[aa];W[bb];B[cc])") ?? [];
  const queries: Query[] = [];
  async function* analyze(query: Query) {
    queries.push(query);
    for (const turn of query.analyzeTurns?.toReversed() ?? [query.moves.length]) {
      beforeReply();
      const reply = { turnNumber: turn, moveInfos: [], rootInfo: { visits: query.maxVisits, scoreLead: turn } };
      yield query.includeOwnership ? { ...reply, ownership: [1] } : reply;
    }
  }
  const analyst = new Analyst({ analyze } as unknown as Engine, game, termsOf(game.root), () => {});
  return { analyst, queries, line: pathTo(walk(game.root, Infinity)) };
}

test("replies reach their own nodes in whatever order they come", async () => {
  const { analyst, line } = setUp();
  await analyst.review(line, 8, never);
  expect(line.map((node) => analyst.at(node)?.rootInfo.scoreLead)).toEqual([0, 1, 2, 3]);
});

test("nothing is searched twice", async () => {
  const { analyst, queries, line } = setUp();
  for (let round = 0; round < 2; round++) {
    await analyst.ponder(line[1], 100, never);
    await analyst.review(line, 8, never);
  }
  expect(queries.map((query) => query.analyzeTurns)).toEqual([undefined, [0, 2, 3]]);
});

test.each(["ponder", "review"])("with the %s first, the deeper search wins and ownership stays", async (first) => {
  const { analyst, line } = setUp();
  const jobs = [() => analyst.ponder(line[1], 10, never), () => analyst.review(line, 50, never)];
  for (const job of first === "ponder" ? jobs : jobs.toReversed()) await job();
  expect(analyst.at(line[1])).toMatchObject({ rootInfo: { visits: 50 }, ownership: [1] });
});

test("the last reply of a stopped search does not count as finishing it", async () => {
  const controller = new AbortController();
  const { analyst, line } = setUp(() => controller.abort());
  await expect(analyst.ponder(line[1], 100, controller.signal)).rejects.toThrow("abort");
  expect(analyst.isPondered(line[1], 100)).toBe(false);
});
