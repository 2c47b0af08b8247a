/** The card that asks for a better move, and then tells how the answer did. */

import { Icon, IconButton } from "../../common/Icon";
import { gradeOf } from "../../record/loss";
import { opponent } from "../../record/position";
import { basisOf } from "../analysis/Evaluation";
import type { Mistake } from "../review/findings";
import { working } from "../state/analysis";
import { text } from "../text";
import {
  type Answer,
  answer,
  bestLine,
  endRound,
  hint,
  hinted,
  nextProblem,
  reveal,
  round,
  tried,
  tryAgain,
} from "./session";
import { words } from "./text";

export function Question({ problem }: { problem: Mistake }) {
  const given = answer.value;
  const [heading, detail] = given ? verdict(given, problem) : question(problem);
  return (
    <section class="card stack drill" aria-label={text.modes.drill}>
      <Pips />
      <div
        role="status"
        class={given ? `verdict grade-${gradeOf(given.points)}` : "verdict"}
        data-verdict={given && (given.good ? "good" : "bad")}
      >
        <h2>{heading}</h2>
        <p>{detail}</p>
        {given && <p class="muted small">{basisOf(given)}</p>}
      </div>
      {tried.value && <progress aria-label={heading} />}
      <div class="actions">
        {!given && !tried.value && (
          <button type="button" aria-disabled={hinted.value} onClick={hint}>
            {words.hint}
          </button>
        )}
        {!given?.good && (
          <button type="button" onClick={reveal}>
            {words.reveal}
          </button>
        )}
        {given && (
          <button type="button" class={given.good ? "" : "primary"} onClick={tryAgain}>
            {given.good ? words.another : text.retry}
          </button>
        )}
        {given?.good && (
          <button type="button" class="primary next" onClick={nextProblem}>
            {words.next}
            <Icon name="forward" />
          </button>
        )}
      </div>
    </section>
  );
}

function question({ color, number, loss }: Mistake): [string, string] {
  if (tried.value) return [words.judging(text.move(tried.value)), working.value ? words.comparing : words.waiting];
  const detail = !hinted.value
    ? words.inTheGame(number, loss.points.toFixed(1))
    : bestLine.value[0] === "pass"
      ? words.hintPass
      : words.hintGiven;
  return [words.task(text.players[color]), detail];
}

function verdict({ kind, good, points, line, best: bestMove }: Answer, { color, loss }: Mistake): [string, string] {
  const [move, reply] = line.map(text.move);
  const [shown, best] = [move ?? "", text.move(bestMove)];
  if (kind === "revealed") return [words.revealed(best), words.goesOn];
  if (kind === "best") return [words.best(best), words.saves(loss.points.toFixed(1))];
  if (good) return [words.good(shown), words.near(best, points.toFixed(1))];
  const refutation = reply ? words.refutation(text.players[opponent(color)], reply) : "";
  return [words[kind === "repeated" ? "repeated" : "bad"](shown, points.toFixed(1)), refutation];
}

function Pips() {
  const { queue = [], index = 0, results = [] } = round.value ?? {};
  return (
    <header class="pips">
      <span class="muted small">{words.position(index + 1, queue.length)}</span>
      {queue.map((_, at) => (
        <i
          key={at}
          class={`${results[at] === undefined ? "" : results[at] ? "right" : "missed"}${at === index ? " current" : ""}`}
        />
      ))}
      <IconButton icon="close" label={words.stop} onClick={endRound} />
    </header>
  );
}
