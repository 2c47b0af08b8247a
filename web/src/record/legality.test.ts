import { describe, expect, test } from "vitest";
import cases from "../../../tests/go/legality.json";
import { Game } from "./game";
import { illegality } from "./legality";
import { fromGtp, toGtp } from "./points";
import { statedMoveRules } from "./terms";
import { walk } from "./tree";

function refusal(sgf: string, vertex: string) {
  const game = Game.parse(sgf) as Game;
  const position = game.positionAt(walk(game.root, Infinity));
  const play = { player: position.toPlay, place: fromGtp(vertex, game.size) };
  return illegality(position, play, statedMoveRules(game.root));
}

test.each(cases)("after $moves the page allows the points that Python does", ({ size, moves, legal }) => {
  const [width, height] = size.split(":").map(Number);
  const points = Array.from({ length: width * height }, (_, point) => toGtp(point, { width, height })).sort();
  for (const [rules, allowed] of Object.entries(legal)) {
    const sgf = `(;SZ[${size}]RU[${rules}]${moves})`;
    expect(points.filter((vertex) => !refusal(sgf, vertex)).join(" "), rules).toBe(allowed);
  }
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
