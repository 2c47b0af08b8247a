/** The dialog for correcting a game's rules and komi. */

import { maxKomi } from "../../record/constants.json";
import { RULE_SETS } from "../../record/terms";
import { Dialog, Form } from "../controls/Dialog";
import { Field } from "../controls/fields";
import { isCountedHere } from "../play/match";
import { onDemand } from "../state/notices";
import { setTerms, stated, terms } from "../state/terms";
import { text } from "../text";

async function apply(rules: string, komi: number): Promise<void> {
  if (isCountedHere.value) await (await onDemand(import("../play/counting")))?.countUnder(rules, komi);
  else setTerms(rules, komi);
}

export function TermsDialog() {
  const { rules, komi } = terms.value ?? stated.value;
  return (
    <Dialog heading={text.game.termsHeading}>
      <Form submit={text.game.apply} onSubmit={(field) => apply(field("rules"), Number(field("komi")))}>
        <Field label={text.game.rules}>
          <select name="rules">
            {[...new Set([...Object.keys(RULE_SETS), ...(rules ? [rules] : [])])].map((name) => (
              <option key={name} value={name} selected={name === rules}>
                {text.game.ruleNames[name] ?? name}
              </option>
            ))}
          </select>
        </Field>
        <Field label={text.game.komi}>
          <input name="komi" type="number" required step={0.5} min={-maxKomi} max={maxKomi} defaultValue={komi} />
        </Field>
        <p class="muted">{text.game.termsHint}</p>
      </Form>
    </Dialog>
  );
}
