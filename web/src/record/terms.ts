/** What a record states of its rules, komi and handicap. Python reads the rest: see engine/terms.ts. */

import type { MoveRules } from "../engine/requests/terms";
import { ruleNames, rules } from "./constants.json";
import { writeSgf } from "./sgf";
import { addNode, type GameNode } from "./tree";

/** The rules that the page offers, each with its spelling in SGF. */
export const RULE_SETS = {
  japanese: "Japanese",
  chinese: "Chinese",
  korean: "Korean",
  aga: "AGA",
  "new-zealand": "NZ",
  "tromp-taylor": "Tromp-Taylor",
} as const;

export type RuleSet = keyof typeof RULE_SETS;
type RulesName = keyof typeof rules;

export interface StatedTerms {
  readonly rules: string | undefined;
  readonly komi: number | undefined;
  readonly handicap: number;
}

/** The engine's name for the rules that a text spells, whatever its case, spaces and dashes. */
export function rulesNamed(text: string): RulesName | undefined {
  const letters = text.toLowerCase().replace(/[-_\s]/g, "");
  return Object.entries(ruleNames).find(([spelling]) => spelling === letters)?.[1] as RulesName | undefined;
}

/** The komi of an even game under a rule set. */
export function usualKomi(name: RuleSet): number {
  return rules[name].komi;
}

/** The rules and komi that a root states. */
export function statedTerms({ data }: GameNode): StatedTerms {
  const [written, komi] = [data.RU?.[0] || undefined, Number.parseFloat(data.KM?.[0] ?? "")];
  return {
    rules: written && (rulesNamed(written) ?? written),
    komi: Number.isNaN(komi) ? undefined : komi,
    handicap: Number(data.HA?.[0]) || 0,
  };
}

/** The rules for moves until Python has read the record. Unless it names its rules, there is no superko or suicide. */
export function statedMoveRules(root: GameNode): MoveRules {
  const name = rulesNamed(root.data.RU?.[0] ?? "");
  return name ? rules[name] : { ko: "SIMPLE", suicide: false, hasButton: false };
}

/** All that the terms depend on, as SGF: the main line up to White's first stone, without its comments. */
export function openingSgf(root: GameNode): string {
  const bare = ({ data: { C: _, ...data } }: GameNode) => data;
  const copy = addNode(null, bare(root));
  let last = copy;
  for (let node = root.children[0]; node && !last.data.W?.[0]; node = node.children[0]) {
    last = addNode(last, bare(node));
  }
  return writeSgf(copy);
}
