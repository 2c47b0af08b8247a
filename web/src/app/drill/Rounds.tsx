/** Before a round, and after it. */

import { PlayerName } from "../frame/GameInfo";
import { words as opening } from "../opening/text";
import { Depth } from "../review/Depth";
import { moveNodes } from "../review/findings";
import { reviewFinished } from "../review/run";
import { openSample, pickRecord } from "../state/files";
import { showMode } from "../state/view";
import { nextDue } from "../storage/schedule";
import { text } from "../text";
import { language } from "../text/language";
import { endRound, problemsFor, round, schedule, startRound } from "./session";
import { words } from "./text";

/** The card from which a round is started. */
export function Start() {
  const sides = (["B", "W"] as const)
    .map((player) => ({ player, count: problemsFor({ player }).length }))
    .filter(({ count }) => count > 0);
  if (moveNodes.value.length === 1) return <NoGame />;
  return (
    <section class="card stack drill">
      <h2>{words.heading}</h2>
      <p class="muted">{sides.length ? words.about : reviewFinished.value ? words.flawless : words.reviewFirst}</p>
      {!reviewFinished.value && <Depth />}
      <DueHere />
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

function NoGame() {
  return (
    <section class="card stack drill">
      <h2>{words.heading}</h2>
      <p class="muted">{words.needsGame}</p>
      <div class="actions">
        <button type="button" class="primary" onClick={pickRecord}>
          {opening.open}
        </button>
        <button type="button" onClick={openSample}>
          {opening.sample}
        </button>
      </div>
    </section>
  );
}

function DueHere() {
  const due = problemsFor("due").length;
  if (due === 0) return null;
  return (
    <button type="button" class="primary wide" onClick={() => startRound("due")}>
      {text.due.heading} <span>{text.due.positions(due)}</span>
    </button>
  );
}

/** The card that sums a round up. */
export function Finish() {
  const { queue = [], results = [] } = round.value ?? {};
  const firsts = results.slice(0, new Set(queue).size);
  const comeback = nextDue(schedule.value, Date.now());
  return (
    <section class="card stack drill">
      <h2 aria-live="polite">{words.score(firsts.filter(Boolean).length, firsts.length)}</h2>
      {comeback && <p class="muted">{words.comeback(fromNow(comeback))}</p>}
      {!comeback && problemsFor("due").length === 0 && <p class="muted">{words.allLearnt}</p>}
      <DueHere />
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
