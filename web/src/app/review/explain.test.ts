import { expect, test } from "vitest";
import sound from "../../../../tests/data/reviews-0.1.0/reviews/stated-998f5194.json";
import type { GroupChange, KeyMistake } from "../../engine/findings";
import { readFindings } from "../../engine/findings";
import { explain } from "./explain";

const MISTAKE: KeyMistake = {
  number: 12,
  color: "B",
  move: "A1",
  phase: "opening",
  theme: "own-group",
  loss: { points: 8, winrate: 0.3, error: 1, visits: 90, uncertain: false, best: "C3" },
  betterLine: ["C3"],
  punishment: ["C3"],
  repeats: [14],
  human: { rank: "5k", best: 0.2, played: 0.05 },
  ownership: {
    area: "bottom-left",
    points: 14.2,
    vertices: ["B2"],
    change: [],
    groups: [{ color: "B", stones: ["B2", "B3"], before: "alive", after: "dead" }],
  },
};

test("the sentences are made from the mistake's numbers", () => {
  expect(explain(MISTAKE)).toEqual([
    "C3 was better.",
    "Black’s group of 2 at B2\u00a0△ would have lived, and now dies.",
    "It cost about 14 points in the lower left (shaded), but won about 6 back elsewhere.",
    "Black’s win rate fell by 30 percentage points.",
    "The matter stayed open from move 12 to move 14, and Black missed it twice.",
    "A 5k player finds C3 20% of the time, and plays the game’s move 5% of the time.",
  ]);
});

test("a second group with the same fate does not repeat the sentence", () => {
  const groups = ["B2", "H8"].map(
    (at): GroupChange => ({ color: "B", stones: [at], before: "alive", after: "unsettled" }),
  );
  const ownership = { area: null, points: 0, vertices: [], change: [], groups };
  expect(explain({ ...MISTAKE, ownership }).slice(1, 3)).toEqual([
    "Black’s stone at B2\u00a0△ would have lived, and is now in doubt.",
    "The same goes for Black’s stone at H8\u00a0□.",
  ]);
});

test("a verdict that a closer look has overturned says so", () => {
  const bare = { ...MISTAKE, ownership: null, repeats: [], human: null };
  expect(explain({ ...bare, loss: { ...MISTAKE.loss, points: 1, winrate: 0 } })[0]).toContain("only a small loss");
  expect(explain({ ...bare, loss: { ...MISTAKE.loss, best: "A1" } })).toEqual([
    expect.stringContaining("no better move"),
  ]);
});

test("the first release's findings are read, and damaged or newer ones count as none", () => {
  const { B: summary } = sound.players;
  expect(readFindings(sound)).toBe(sound);
  for (const damage of [
    { version: 2 },
    { turns: {} },
    { players: { B: summary } },
    { keyMistakes: [{ ...MISTAKE, punishment: null }] },
    { keyMistakes: [{ ...MISTAKE, human: {} }] },
  ]) {
    expect(readFindings({ ...sound, ...damage })).toBeUndefined();
  }
});
