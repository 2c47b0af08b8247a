/** The rules, komi and handicap of the open game, which Python reads from its record. */

import { batch, computed, effect, signal } from "@preact/signals";
import { describe } from "../../engine/errors";
import { readTerms, type Terms } from "../../engine/requests/terms";
import { combined, setProperties } from "../../record/edits";
import type { Edit } from "../../record/history";
import { openingSgf, RULE_SETS, type RuleSet, statedMoveRules, statedTerms } from "../../record/terms";
import { engine, loading } from "./engine";
import { state } from "./state";
import { changeWork, edit, entries, game, node, opened, review, revision } from "./study";

const opening = computed(() => {
  revision.value;
  return entries.value.length > 0 ? openingSgf(game.value.root) : undefined;
});
const answer = signal<{ opened: number; terms: Terms } | undefined>(undefined);

/** Undefined until Python has answered. After an edit, the earlier answer stands until the next one comes. */
export const terms = computed(() => (answer.value?.opened === opened.value ? answer.value.terms : undefined));
/** Why Python could not read them. */
const [termsFailure, setTermsFailure] = state<string | undefined>(undefined);

export { termsFailure };

export const stated = computed(() => {
  revision.value;
  return statedTerms(game.value.root);
});

export const moveRules = computed(() => {
  revision.value;
  return terms.value ?? statedMoveRules(game.value.root);
});

/** A starting engine's Python is waited for. With no engine, one is started only if the record leaves something open. */
const canAsk = computed(() => {
  const { rules, komi } = stated.value;
  return !!engine.value || (!loading.value && (rules === undefined || komi === undefined));
});

/** Keeps `terms` up to date. Returns what stops it. */
export function followTerms(): () => void {
  return effect(() => {
    const [sgf, shown] = [opening.value, opened.value];
    setTermsFailure(undefined);
    if (!sgf || !canAsk.value) {
      answer.value = undefined;
      return undefined;
    }
    engine.value; // a new engine gets another try
    let isWanted = true;
    readTerms(sgf).then(
      (read) => {
        const isNew = JSON.stringify(read) !== JSON.stringify(terms.value);
        if (isWanted && isNew) answer.value = { opened: shown, terms: read };
      },
      (error) => {
        if (isWanted) setTermsFailure(describe(error));
      },
    );
    return () => {
      isWanted = false;
    };
  });
}

/** Writes them into the record, as one edit with `also` in the root and `more`. Confirming what was assumed keeps the review. */
export function setTerms(rules: string, komi: number, also: Record<string, string[]> = {}, ...more: Edit[]): void {
  const [before, reviewed] = [terms.value, review.value];
  const written: Record<string, string[]> = { RU: [RULE_SETS[rules as RuleSet] ?? rules], KM: [String(komi)] };
  // With the handicap stated too, the reader does not take this komi for a server's mistake.
  if (before?.handicap) written.HA = [String(before.handicap)];
  batch(() => {
    edit({ ...combined(setProperties(game.value.root, { ...written, ...also }), ...more), cursor: node.value });
    if (before?.rules === rules && before.komi === komi) changeWork({ review: reviewed });
  });
}
