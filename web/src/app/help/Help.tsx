/** The dialog that explains the page and its keys. */

import "./help.css";
import { GRADE_STARTS } from "../../record/loss";
import { Dialog } from "../controls/Dialog";
import { LayerSwitches } from "../frame/Steps";
import { text } from "../text";
import { words } from "./text";

export default function Help() {
  return (
    <Dialog heading={text.menu.help}>
      <dl class="facts mouse-only">
        {Object.entries(words.keys).map(([keys, action]) => [
          <dt key={keys}>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>,
          <dd key={action}>{action}</dd>,
        ])}
      </dl>
      <p class="grades small">
        <strong>{words.grades}</strong>
        {[`< ${GRADE_STARTS[0]}`, ...GRADE_STARTS.map((from) => `${from}+`)].map((range, grade) => (
          <span key={range} class={`swatch grade-${grade}`}>
            {range}
          </span>
        ))}
      </p>
      <LayerSwitches names={["dots", "numbers", "coordinates"]} />
      <p>{words.candidates}</p>
      <p>{words.visits}</p>
      <p>{words.touch}</p>
      <p class="muted">{words.credit}</p>
    </Dialog>
  );
}
