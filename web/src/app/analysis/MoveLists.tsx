/** The engine's candidate moves, as a table and as chips. */

import * as format from "../../common/format";
import { gradeOf } from "../../record/loss";
import type { Place } from "../../record/points";
import { aim, aimAt, aimFromList } from "../state/aim";
import { paused } from "../state/analysis";
import { engine } from "../state/engine";
import { position } from "../state/study";
import { text } from "../text";
import { choices, wheelPreview } from "./choices";
import { tryMove } from "./moves";
import { words } from "./text";

const TABLE_ROWS = 8;
const CHIPS = 4;

/** Safari calls every click a mouse's, so the kind of pointer is noted when it goes down. */
let touching = false;

/** The handlers of a move in a list: hovering or a first tap shows it, and a click or a second tap plays it. */
export function listedMove(place: Place) {
  const show = () => {
    aimFromList(place);
  };
  return {
    onPointerEnter: (event: PointerEvent) => event.pointerType !== "touch" && show(),
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && aimAt(undefined),
    onFocusIn: (event: FocusEvent) => (event.target as Element).matches(":focus-visible") && show(),
    onFocusOut: () => touching || aimAt(undefined),
    onPointerDown(event: PointerEvent) {
      touching = event.pointerType === "touch";
    },
    onClick: (event: MouseEvent) =>
      touching && event.detail > 0 && aim.value?.place !== place ? show() : tryMove(place),
  };
}

/** Why there is nothing to show yet. */
export function idleText(): string {
  return words[!engine.value ? "waiting" : paused.value ? "paused" : "thinking"];
}

/** The candidates, with their figures. */
export function MoveTable() {
  const { toPlay } = position.value;
  const rows = choices.value.slice(0, TABLE_ROWS);
  return (
    <section class="card moves" onWheel={wheelPreview}>
      <table aria-label={words.table(text.players[toPlay])}>
        <thead>
          <tr>
            {Object.values(words.columns).map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ info, place, pointsLost, searched }) => (
            <tr
              key={info.order}
              class={`${searched ? "" : "muted"}${aim.value?.place === place ? " aimed" : ""}`}
              {...listedMove(place)}
            >
              <th scope="row">
                <button
                  type="button"
                  class={`swatch grade-${gradeOf(pointsLost)}`}
                  aria-label={words.play(text.move(info.move))}
                >
                  {text.move(info.move)}
                </button>
              </th>
              <td>{format.change(-pointsLost)}</td>
              <td>{format.lead(info.scoreLead)}</td>
              <td>{format.percent(toPlay === "B" ? info.winrate : 1 - info.winrate)}</td>
              <td>{format.shortCount(info.visits)}</td>
              <td>{format.percent(info.prior)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p class="muted">{idleText()}</p>}
    </section>
  );
}

/** The candidates as buttons, which on a phone sit under the board and stand in for hovering. */
export function MoveChips() {
  return (
    <fieldset class="chips" aria-label={words.table(text.players[position.value.toPlay])}>
      {choices.value.slice(0, CHIPS).map(({ info, place, pointsLost }) => (
        <button
          key={info.order}
          type="button"
          class={`swatch grade-${gradeOf(pointsLost)}`}
          aria-pressed={aim.value?.place === place}
          {...listedMove(place)}
        >
          {text.move(info.move)} <span class="muted">{format.change(-pointsLost)}</span>
        </button>
      ))}
    </fieldset>
  );
}
