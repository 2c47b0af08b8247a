import { describe, expect, test } from "vitest";
import { Game } from "./game";
import { fromGtp, sgfPoints, toGtp, toSgf } from "./points";
import { illegality } from "./position";
import { queryAt } from "./query";
import { parseSgf } from "./sgf";
import { termsOf } from "./terms";
import { branchPoint, type GameNode, switchBranch, walk } from "./tree";

function open(sgf: string) {
  const game = new Game(parseSgf(sgf)?.[0] as GameNode);
  const end = walk(game.root, Infinity);
  return { game, end, position: game.positionAt(end), query: queryAt(game, end, termsOf(game.root)) };
}

function refusal(sgf: string, vertex: string) {
  const { game, position } = open(sgf);
  const play = { player: position.toPlay, place: fromGtp(vertex, game.size) };
  return illegality(position.board, play, termsOf(game.root).suicide);
}

test("every point of a large rectangle comes back from GTP and from SGF", () => {
  const size = { width: 50, height: 31 };
  for (let point = 0; point < 50 * 31; point++) {
    expect(fromGtp(toGtp(point, size), size)).toBe(point);
    expect(sgfPoints(toSgf(point, size), size)).toEqual([point]);
  }
  expect([0, 8, 24, 25, 49, null].map((place) => toGtp(place, size)).join(" ")).toBe("A31 J31 Z31 AA31 AZ31 pass");
});

describe("an illegal move has a reason", () => {
  // . X O .
  // X O . O   and Black has just taken at C2.
  // . X O .
  const ko = "(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb]";

  test("an occupied point", () => expect(refusal(`${ko})`, "C2")).toBe("occupied"));
  test("a ko", () => expect(refusal(`${ko})`, "B2")).toBe("ko"));
  test("a ko is open again after passes", () => expect(refusal(`${ko};W[];B[])`, "B2")).toBeUndefined());
  test("suicide of a group depends on the rules", () => {
    const corner = "SZ[5]AB[aa]AW[ab][bb][ca]PL[B])";
    expect(refusal(`(;RU[Chinese]${corner}`, "B5")).toBe("suicide");
    expect(refusal(`(;RU[NZ]${corner}`, "B5")).toBeUndefined();
  });
  test("a lone stone's never does", () => expect(refusal("(;RU[NZ]SZ[5]AW[ab][ba])", "A5")).toBe("suicide"));
});

test.each([
  ["(;)", "B"],
  ["(;HA[2]AB[dd][pp])", "W"],
  ["(;HA[2]AB[dd][pp]PL[B])", "B"],
  ["(;AB[dd][pp];C[no move];W[dp])", "W"],
  ["(;PL[W])", "W"],
])("%s starts with %s to play", (sgf, player) => {
  const { game } = open(sgf);
  expect(game.positionAt(game.root).toPlay).toBe(player);
});

test.each([
  ["(;)", { rules: "japanese", komi: 6.5, rulesAssumed: true, komiAssumed: true }],
  ["(;KM[7.5])", { rules: "chinese", komi: 7.5, rulesAssumed: true, komiAssumed: false }],
  ["(;RU[AGA]KM[0])", { rules: "aga", komi: 0, rulesAssumed: false, komiAssumed: false }],
  ["(;RU[NZ])", { rules: "new-zealand", komi: 7, komiAssumed: true }],
  ["(;HA[3])", { komi: 0.5, komiAssumed: true }],
  ["(;RU[koSIMPLEscoreAREAtaxALLsui0])", { rules: "koSIMPLEscoreAREAtaxALLsui0", rulesAssumed: false }],
])("the terms of %s", (sgf, terms) => {
  expect(termsOf(open(sgf).game.root)).toMatchObject(terms);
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

test("a PL that agrees with the moves keeps their history", () => {
  expect(open("(;SZ[5];B[aa];PL[W];W[bb])").query.moves).toHaveLength(2);
});
