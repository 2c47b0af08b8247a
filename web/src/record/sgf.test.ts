import { expect, test } from "vitest";
import { parseSgf, writeSgf } from "./sgf";
import { type GameNode, pathTo, walk } from "./tree";

const rootOf = (sgf: string) => parseSgf(sgf)?.[0] as GameNode;

test("variations, escapes and unknown properties survive saving", () => {
  const sgf = "(;SZ[9]XY[a][b]C[a \\] b \\\\ (c;)]CA[UTF-8]\n(;B[aa];W[bb])\n(;B[cc]\n(;W[dd])\n(;W[])))\n";
  expect(rootOf(sgf).data.C).toEqual(["a ] b \\ (c;)"]);
  expect(writeSgf(rootOf(sgf))).toBe(sgf);
});

test("a list whose name is repeated is one list", () => {
  expect(rootOf("(;AB[aa]AW[bb]AB[cc][dd])").data).toEqual({ AB: ["aa", "cc", "dd"], AW: ["bb"] });
});

test("a collection gives each game", () => {
  expect(parseSgf(" (;GN[one])\r\n(;GN[two]) ")?.map((root) => root.data.GN)).toEqual([["one"], ["two"]]);
});

test("any depth of nesting is read and written", () => {
  const depth = 20_000;
  const saved = writeSgf(rootOf("(;C[x]".repeat(depth) + ")".repeat(depth)));
  expect(pathTo(walk(rootOf(saved), Infinity))).toHaveLength(depth);
});

test.each([
  "",
  "()",
  "(SZ[9])",
  "(;B[aa]",
  "(;B[aa]))",
  "(;B)",
  "(;[aa])",
  "(;C[a\\])",
  "(;C[a]b])",
  "(;C[a]C[b])",
  "(;Black[aa])",
  "(;(;B[aa]);W[bb])",
  "Dear Sir, (;B[aa])",
  "(;B[aa]) Yours",
])("%j is not well-formed", (sgf) => {
  expect(parseSgf(sgf)).toBeNull();
});

test("no truncation of a game is taken for a whole one", () => {
  const sgf = "(;C[a\\]b)](;B[aa];W[bb])(;B[cc]))";
  for (let length = 0; length < sgf.length; length++) expect(parseSgf(sgf.slice(0, length))).toBeNull();
});
