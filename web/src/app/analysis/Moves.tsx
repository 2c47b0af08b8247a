import { gradeOf } from "../../record/loss";
import { words } from "../analysis/text";
import { aim, aimAt } from "../state/aim";
import { analyst, paused } from "../state/analysis";
import { type Choice, choices, press, wheelPreview } from "../state/moves";
import { position } from "../state/study";
import { text } from "../text";
import * as format from "../text/format";

const TABLE_ROWS = 6;
const CHIPS = 4;

/** Safari calls every click a mouse's, so the kind of pointer is noted when it goes down. */
let touching = false;

function pointerHandlers({ place }: Choice) {
  return {
    onPointerEnter: (event: PointerEvent) => event.pointerType !== "touch" && aimAt(place),
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && aimAt(undefined),
    onPointerDown(event: PointerEvent) {
      touching = event.pointerType === "touch";
    },
    onClick: (event: MouseEvent) => press(place, touching && event.detail > 0),
  };
}

export function MoveTable() {
  const { toPlay } = position.value;
  const rows = choices.value.slice(0, TABLE_ROWS);
  const idle = !analyst.value ? "waiting" : paused.value ? "paused" : "thinking";
  return (
    <section class="card moves" onWheel={wheelPreview}>
      <table aria-label={words.analysis.table(toPlay)}>
        <thead>
          <tr>
            {Object.values(words.analysis.columns).map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((choice) => {
            const { info, place, pointsLost, searched } = choice;
            return (
              <tr
                key={info.order}
                class={`${searched ? "" : "muted"}${aim.value?.place === place ? " aimed" : ""}`}
                {...pointerHandlers(choice)}
              >
                <th scope="row">
                  <button
                    type="button"
                    class={`swatch grade-${gradeOf(pointsLost)}`}
                    aria-label={words.analysis.play(info.move)}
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
            );
          })}
        </tbody>
      </table>
      {rows.length === 0 && <p class="muted">{words.analysis[idle]}</p>}
    </section>
  );
}

/** On a phone these sit under the board and stand in for hovering: a tap shows the variation, a second plays. */
export function MoveChips() {
  return (
    <fieldset class="chips" aria-label={words.analysis.table(position.value.toPlay)}>
      {choices.value.slice(0, CHIPS).map((choice) => (
        <button
          key={choice.info.order}
          type="button"
          class={`swatch grade-${gradeOf(choice.pointsLost)}`}
          aria-pressed={aim.value?.place === choice.place}
          {...pointerHandlers(choice)}
        >
          {text.move(choice.info.move)} <span class="muted">{format.change(-choice.pointsLost)}</span>
        </button>
      ))}
    </fieldset>
  );
}
