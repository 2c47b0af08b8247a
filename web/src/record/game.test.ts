import { expect, test } from "vitest";
import cases from "../../../tests/records/terms.json";
import type { Terms } from "../engine/requests/terms";
import { Game } from "./game";
import { fromGtp, sgfPoints, toGtp, toSgf } from "./points";
import { queryAt } from "./query";
import { parseSgf } from "./sgf";
import { openingSgf } from "./terms";
import { branchPoint, type GameNode, pathTo, switchBranch, walk } from "./tree";

const TERMS = { rules: "japanese", komi: 0.5, handicap: 2 } as Terms;

function open(sgf: string) {
  const game = new Game(parseSgf(sgf)?.[0] as GameNode);
  const end = walk(game.root, Infinity);
  return { game, end, position: game.positionAt(end), query: queryAt(game, end, TERMS) };
}

test("every point of a large rectangle comes back from GTP and from SGF", () => {
  const size = { width: 50, height: 31 };
  for (let point = 0; point < 50 * 31; point++) {
    expect(fromGtp(toGtp(point, size), size)).toBe(point);
    expect(sgfPoints(toSgf(point, size), size)).toEqual([point]);
  }
  expect([0, 8, 24, 25, 49, null].map((place) => toGtp(place, size)).join(" ")).toBe("A31 J31 Z31 AA31 AZ31 pass");
});

test.each(cases)("$sgf starts with $first to play, as in Python", ({ sgf, first, firstAssumed = false }) => {
  const { game } = open(sgf);
  const start = pathTo(walk(game.root, Infinity)).findLast((node) => game.positionAt(node).moveNumber === 0);
  const { toPlay, turnFrom } = game.positionAt(start as GameNode);
  expect([toPlay, turnFrom === "assumption"]).toEqual([first, firstAssumed]);
});

test("the opening holds the moves up to White's first stone, and no comments or variations", () => {
  const { game } = open("(;HA[2]C[hello];B[aa](;W[];B[bb];W[cc]C[hm];B[dd])(;W[ee]))");
  expect(openingSgf(game.root).replace(/\s/g, "")).toBe("(;HA[2]CA[UTF-8];B[aa];W[];B[bb];W[cc])");
});

test("a tried move is the recorded one, or else new", () => {
  const { game, end } = open("(;SZ[9];B[aa])");
  expect(game.childAt(game.root, 0)).toBe(end);
  expect(game.childAt(game.root, 10)).toBeUndefined();
  expect(game.moveData(game.root, 10)).toEqual({ B: ["bb"] });
});

test("changing branch keeps the depth, and a variation knows where it left the game", () => {
  const { game, end } = open("(;;B[aa](;W[bb];B[cc];W[dd])(;W[ee];B[ff]))");
  const other = switchBranch(end, 1);
  expect(other.data).toEqual({ B: ["ff"] });
  expect(switchBranch(other, 1)).toBe(other);
  expect(switchBranch(other, -1).data).toEqual({ B: ["cc"] });
  expect(branchPoint(other)).toBe(walk(game.root, 1));
  expect(branchPoint(end)).toBe(end);
});

test("setup in mid-game starts a new query, and a comment does not", () => {
  expect(open("(;SZ[5];B[aa];C[hm];W[bb])").query.moves.join(" ")).toBe("B,A5 W,B4");
  const { query } = open("(;SZ[5];B[aa];C[hm];W[bb];AE[aa]AW[cc]PL[W];W[dd])");
  expect(query.initialStones?.join(" ")).toBe("W,B4 W,C3");
  expect(query).toMatchObject({ initialPlayer: "W", moves: [["W", "D2"]] });
});

test("a query that starts in mid-game carries the captures and the handicap", () => {
  const { query } = open("(;SZ[5]AB[ba][dd];W[aa];B[ab];AW[ee];W[cc])");
  expect(query).toMatchObject({ initialCaptures: { B: 1, W: 0 }, handicap: 2, moves: [["W", "C3"]] });
});

test("a PL that agrees with the moves keeps their history", () => {
  expect(open("(;SZ[5];B[aa];PL[W];W[bb])").query.moves).toHaveLength(2);
});
