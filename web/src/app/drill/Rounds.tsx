/** Before a round, and after it. */

import { PlayerName } from "../frame/GameInfo";
import { findings } from "../review/findings";
import { reviewFinished } from "../review/run";
import { showMode } from "../state/view";
import { text } from "../text";
import { language } from "../text/language";
import { nextDue } from "./schedule";
import { endRound, problemsFor, round, schedule, startRound } from "./session";
import { words } from "./text";

export function Start() {
  const sides = (["B", "W"] as const)
    .map((player) => ({ player, count: problemsFor({ player }).length }))
    .filter(({ count }) => count > 0);
  const due = problemsFor("due").length;
  return (
    <section class="card stack drill">
      <h2>{words.heading}</h2>
      <p class="muted">
        {sides.length ? words.about : findings.value && reviewFinished.value ? words.flawless : words.reviewFirst}
      </p>
      {due > 0 && (
        <button type="button" class="primary wide" onClick={() => startRound("due")}>
          {text.due.heading} <span>{text.due.positions(due)}</span>
        </button>
      )}
      {sides.length > 0 && <strong>{words.whichSide}</strong>}
      {sides.map(({ player, count }) => (
        <button key={player} type="button" class="wide" onClick={() => startRound({ player })}>
          <PlayerName player={player} /> <span class="muted">{text.due.positions(count)}</span>
        </button>
      ))}
      {sides.length === 0 && <BackToReview />}
    </section>
  );
}

export function Finish() {
  const { queue = [], results = [] } = round.value ?? {};
  const firsts = results.slice(0, new Set(queue).size);
  const comeback = nextDue(schedule.value, Date.now());
  return (
    <section class="card stack drill">
      <h2 aria-live="polite">{words.score(firsts.filter(Boolean).length, firsts.length)}</h2>
      <p class="muted">{comeback ? words.comeback(fromNow(comeback)) : words.allLearnt}</p>
      <div class="actions">
        <button type="button" onClick={endRound}>
          {words.again}
        </button>
        <BackToReview />
      </div>
    </section>
  );
}

function BackToReview() {
  function leave() {
    endRound();
    showMode("review");
  }
  return (
    <button type="button" class="primary" onClick={leave}>
      {words.toReview}
    </button>
  );
}

function fromNow(time: number): string {
  const minutes = Math.ceil((time - Date.now()) / 60_000);
  const format = new Intl.RelativeTimeFormat(language.value);
  if (minutes < 90) return format.format(minutes, "minute");
  return minutes < 20 * 60
    ? format.format(Math.round(minutes / 60), "hour")
    : format.format(Math.round(minutes / (24 * 60)), "day");
}
