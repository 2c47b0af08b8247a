/** The dialog for editing the players, the date and the rest of a game's information. */

import { setProperties } from "../../record/edits";
import { Dialog, Form } from "../controls/Dialog";
import { Field } from "../controls/fields";
import { edit, game, node } from "../state/study";
import { text } from "../text";
import { words } from "./text";

const PROPERTIES = ["PB", "BR", "PW", "WR", "RE", "DT", "GN", "EV", "PC"] as const;
const EXAMPLES: Record<string, string> = { BR: "5k", WR: "1d", RE: "B+3.5, W+R", DT: "2024-05-31" };

/** An input holds one line. */
const shown = (property: string) => game.value.info(property).replace(/[\r\n]+/g, " ");

function apply(field: (name: string) => string): void {
  const changed = PROPERTIES.filter((property) => field(property).trim() !== shown(property));
  const changes = changed.map((property) => [property, [field(property).trim()].filter(Boolean)]);
  if (changes.length > 0) edit(setProperties(game.value.root, Object.fromEntries(changes), node.value));
}

export function InfoDialog() {
  return (
    <Dialog heading={words.info.heading}>
      <Form submit={text.game.apply} onSubmit={apply}>
        {PROPERTIES.map((property) => (
          <Field key={property} label={words.info[property]}>
            <input name={property} dir="auto" defaultValue={shown(property)} placeholder={EXAMPLES[property]} />
          </Field>
        ))}
      </Form>
    </Dialog>
  );
}
