/** The saved games that have positions to practise again. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { readFindings } from "../../engine/findings";
import { Game } from "../../record/game";
import { library, libraryRevision } from "../state/library";
import { gameId, showKept, titleOf } from "../state/study";
import { dueMoves, readSchedule } from "../storage/schedule";
import { text } from "../text";
import { scheduleOfMistakes } from "./repetition";
import { askForDrill } from "./request";

const MOST_GAMES = 3;

interface Waiting {
  readonly id: string;
  readonly title: string;
  readonly due: number;
}

async function gamesWithDue(except: string | undefined): Promise<Waiting[]> {
  const waiting: Waiting[] = [];
  for (const { id, drill, sgf } of (await library.list()).games) {
    if (waiting.length === MOST_GAMES) break;
    if (id === except || dueMoves(readSchedule(drill), Date.now()).length === 0) continue;
    const found = readFindings((await library.get(id).catch(() => undefined))?.review);
    const [due, game] = [dueMoves(scheduleOfMistakes(drill, found), Date.now()).length, Game.parse(sgf)];
    if (due > 0 && game) waiting.push({ id, due, title: titleOf(game) });
  }
  return waiting;
}

/** The library's other games that have positions due for practice. */
export function DueElsewhere() {
  const waiting = useSignal<Waiting[]>([]);
  useSignalEffect(() => {
    libraryRevision.value;
    gamesWithDue(gameId.value).then((games) => {
      waiting.value = games;
    });
  });
  if (waiting.value.length === 0) return null;
  return (
    <section class="card stack due" aria-label={text.due.heading}>
      <strong>{text.due.heading}</strong>
      {waiting.value.map(({ id, title, due }) => (
        <button key={id} type="button" class="wide" onClick={() => practise(id)}>
          <bdi>{title}</bdi> <span class="muted">{text.due.positions(due)}</span>
        </button>
      ))}
    </section>
  );
}

async function practise(id: string): Promise<void> {
  const kept = await library.get(id);
  if (kept && showKept(kept)) askForDrill("due");
}
