/** The rules and komi that a game is analysed under. The engine knows what the rules mean; the page passes names. */

import type { GameNode } from "./tree";

export const RULE_SETS = {
  japanese: { sgf: "Japanese", komi: 6.5, suicide: false },
  chinese: { sgf: "Chinese", komi: 7.5, suicide: false },
  korean: { sgf: "Korean", komi: 6.5, suicide: false },
  aga: { sgf: "AGA", komi: 7.5, suicide: false },
  "new-zealand": { sgf: "NZ", komi: 7, suicide: true },
  "tromp-taylor": { sgf: "Tromp-Taylor", komi: 7.5, suicide: true },
} as const;

export const MAX_KOMI = 150;

export type RuleSet = keyof typeof RULE_SETS;

export interface Terms {
  /** A name that the engine takes. */
  readonly rules: string;
  readonly komi: number;
  readonly rulesAssumed: boolean;
  readonly komiAssumed: boolean;
  /** Whether a move may take its own group off the board. If the page cannot tell, it leaves that to the engine. */
  readonly suicide: boolean;
}

export function ruleSetNamed(name: string): RuleSet | undefined {
  const lower = name.toLowerCase();
  return (Object.keys(RULE_SETS) as RuleSet[]).find(
    (key) => lower === key || lower === RULE_SETS[key].sgf.toLowerCase(),
  );
}

export function handicapOf(root: GameNode): number {
  return Number(root.data.HA?.[0]) || 0;
}

/**
 * What the record says. Where it is silent, the komi suggests the rules, and the rules or a handicap the komi.
 *
 * Rules that the page has no name for have been through the record reader, which leaves only what the engine takes.
 */
export function termsOf(root: GameNode): Terms {
  const komi = Number.parseFloat(root.data.KM?.[0] ?? "");
  const written = root.data.RU?.[0];
  const named = written ? ruleSetNamed(written) : komi === 7 || komi === 7.5 ? "chinese" : "japanese";
  const usual = RULE_SETS[named ?? "tromp-taylor"];
  const komiAssumed = Number.isNaN(komi);
  const usualKomi = handicapOf(root) > 0 ? 0.5 : usual.komi;
  return {
    rules: named ?? String(written),
    komi: komiAssumed ? usualKomi : komi,
    rulesAssumed: !written,
    komiAssumed,
    suicide: usual.suicide,
  };
}
