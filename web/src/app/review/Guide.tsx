/** What leads a new user from one mistake to the next. */

import { Icon } from "../../common/Icon";
import type { KeyMistake } from "../../engine/findings";
import { gradeOf } from "../../record/loss";
import { LastMove } from "../analysis/Evaluation";
import { node } from "../state/study";
import { text } from "../text";
import { trustIn } from "./explain";
import { findings, numberOf, reviewedMoveAt } from "./findings";
import { goToMistake, hasNeighbour, showMistake } from "./looking";
import { reviewFinished } from "./run";
import { words } from "./text";

/** What the last move cost, or at the start what the review has found, and the way on. */
export function Guide() {
  const key = node.value.parent ? [] : (findings.value?.keyMistakes ?? []);
  const number = reviewedMoveAt(node.value)?.loss && numberOf(node.value);
  return (
    <section class="card guide stack">
      {key[0] ? (
        <Summary total={key.length} decisive={key[0]} />
      ) : (
        <LastMove onWhy={number ? () => showMistake(number) : undefined} />
      )}
      <div class="actions">
        <button
          type="button"
          class="previous"
          aria-disabled={!hasNeighbour.previous.value}
          onClick={() => goToMistake(-1)}
        >
          <Icon name="back" />
          {words.previous}
        </button>
        <NextButton />
      </div>
    </section>
  );
}

function Summary({ total, decisive: { number, color, loss } }: { total: number; decisive: KeyMistake }) {
  const tell = number === findings.value?.losingMove ? words.losing.summary : words.decisive;
  return (
    <p class={`verdict grade-${gradeOf(loss.points)}`}>
      <strong>{words.found(total, reviewFinished.value)}</strong>
      <button type="button" class="link small" onClick={() => showMistake(number)}>
        {tell(number, text.players[color], loss.points.toFixed(1))} ({trustIn(loss)})
      </button>
    </p>
  );
}

/** The button that goes to the next mistake. */
export function NextButton() {
  return (
    <button type="button" class="primary next" aria-disabled={!hasNeighbour.next.value} onClick={() => goToMistake(1)}>
      {words.next}
      <Icon name="forward" />
    </button>
  );
}
