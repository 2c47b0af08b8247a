/** The rules and komi of the open game. */

import { computed } from "@preact/signals";
import { setProperties } from "../../record/edits";
import { RULE_SETS, ruleSetNamed, type Terms, termsOf } from "../../record/terms";
import { edit, game, node, revision } from "./study";

const written = computed(() => {
  revision.value;
  return JSON.stringify(termsOf(game.value.root));
});

export const terms = computed((): Terms => JSON.parse(written.value));

export function setTerms(rules: string, komi: number): void {
  const named = ruleSetNamed(rules);
  edit(setProperties(game.value.root, { RU: [named ? RULE_SETS[named].sgf : rules], KM: [String(komi)] }, node.value));
}
