/** The dialog for reading a file in another encoding. */

import { encodings } from "../../record/constants.json";
import { Dialog, Form } from "../controls/Dialog";
import { Field } from "../controls/fields";
import { readAgain } from "../state/files";
import { entry } from "../state/study";
import { text } from "../text";

export function EncodingDialog() {
  const guessed = entry.value?.guessedEncoding;
  return (
    <Dialog heading={text.file.encoding}>
      <Form submit={text.game.apply} onSubmit={(field) => readAgain(field("encoding"))}>
        <Field label={text.file.readAs}>
          <select name="encoding">
            {encodings.map((name) => (
              <option key={name} selected={name === guessed}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      </Form>
    </Dialog>
  );
}
