/** The saved games that have positions to practise again. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { Game } from "../../record/game";
import { parseSgf } from "../../record/sgf";
import { library, libraryRevision } from "../state/library";
import { gameId, showKept, titleOf } from "../state/study";
import { text } from "../text";
import { askForDrill } from "./request";
import { dueMoves, readSchedule } from "./schedule";

const MOST_GAMES = 3;

export function DueElsewhere() {
  const waiting = useSignal<{ id: string; title: string; due: number }[]>([]);
  useSignalEffect(() => {
    libraryRevision.value;
    library.list().then(({ games }) => {
      const counted = games.map((kept) => ({ ...kept, due: dueMoves(readSchedule(kept.drill), Date.now()).length }));
      waiting.value = counted
        .filter(({ id, due }) => due > 0 && id !== gameId.value)
        .slice(0, MOST_GAMES)
        .flatMap(
          ({ id, sgf, due }) => parseSgf(sgf)?.map((root) => ({ id, due, title: titleOf(new Game(root)) })) ?? [],
        );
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
