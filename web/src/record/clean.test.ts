import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readClean } from "./clean";
import { queryAt } from "./query";
import { statedTerms } from "./terms";
import { pathTo, walk } from "./tree";

const read = (name: string) => readFileSync(new URL(`../../../tests/data/quirks/${name}`, import.meta.url));
const expected = JSON.parse(read("expected.json").toString());

const CLEAN = [
  "collection_three_games.sgf",
  "compressed_point_lists.sgf",
  "consecutive_black_moves.sgf",
  "enc_utf8_bom_no_ca.sgf",
  "midgame_setup_stones.sgf",
  "ogs_every_move_nested.sgf",
  "pass_as_tt_9x9.sgf",
  "pl_white_position_only.sgf",
  "rectangular_13x9.sgf",
  "size21_tt_is_a_point.sgf",
  "suicide_legal_under_nz.sgf",
];

test("every other odd record is left to the Python reader", () => {
  expect(Object.keys(expected).filter((name) => readClean(read(name)))).toEqual(CLEAN);
});

test.each(CLEAN)("%s is read as the Python reader must read it", (name) => {
  const wanted = expected[name];
  const games = readClean(read(name)) ?? [];
  const [game] = games;
  const terms = statedTerms(game.root);
  const end = walk(game.root, Infinity);
  const stretchEnds = pathTo(end).filter(({ children: [next] }) => !next || game.positionAt(next).edited);
  const queries = stretchEnds.map((node) => queryAt(game, node, terms));
  const setup = (player: string) => queries[0].initialStones?.filter(([p]) => p === player).map(([, vertex]) => vertex);

  expect(games).toHaveLength(wanted.games ?? 1);
  expect([game.size.width, game.size.height]).toEqual(wanted.size);
  expect(terms.komi ?? null).toBe(wanted.komi);
  expect(terms.rules ?? null).toBe(wanted.rules);
  expect({ B: setup("B")?.sort(), W: setup("W")?.sort() }).toEqual(wanted.setup);
  expect(queries.flatMap((query) => query.moves)).toEqual(wanted.moves);
  expect(game.positionAt(end).toPlay).toBe(wanted.to_play);
});

test.each([
  ["another game", "(;GM[2])"],
  ["too small a board", "(;SZ[1])"],
  ["too large a board", "(;SZ[19:51])"],
  ["a scaled komi", "(;KM[65])"],
  ["a komi in stones", "(;KM[3.75])"],
  ["a komi in a later node", "(;;KM[6.5])"],
  ["unknown rules", "(;RU[House])"],
  ["a stone off the board", "(;SZ[9]AB[jj])"],
  ["two stones on a point", "(;AB[aa]AW[aa])"],
  ["a stone without liberties", "(;AB[aa]AW[ab][ba])"],
  ["two moves in a node", "(;;B[aa]W[bb])"],
  ["a bad move in a variation", "(;;B[aa](;W[bb])(;W[aa]))"],
  ["a bad second game", "(;SZ[9])(;SZ[x])"],
  ["a line past the limit", `(;${";B[];W[]".repeat(2501)})`],
])("%s is not clean", (_, sgf) => {
  expect(readClean(sgf)).toBeNull();
});

test("FF[3]'s letters and marks need no repair", () => {
  const data = readClean("(;SZ[9]LB[ee:x]L[aa][bb]M[cc])")?.[0]?.root.data;
  expect(data).toEqual({ SZ: ["9"], LB: ["ee:x", "aa:a", "bb:b"], MA: ["cc"] });
});
