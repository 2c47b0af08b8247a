/** The graph of the lead through the game. */

import { computed } from "@preact/signals";
import { Chart } from "../../board/Chart";
import * as format from "../../common/format";
import { gradeOf } from "../../record/loss";
import { branchPoint } from "../../record/tree";
import { paused } from "../state/analysis";
import { engine } from "../state/engine";
import { game, node, positionText } from "../state/study";
import { findings, moveNodes } from "./findings";
import { goToMove, listed, openMistake } from "./looking";
import { lookDeeper, reviewFinished } from "./run";
import { words } from "./text";

/** Below this the review calls itself a quick look. */
const FEW_VISITS = 100;

const samples = computed(() => {
  const grades = new Map(listed.value.map(({ number, loss }) => [number, gradeOf(loss.points)]));
  return moveNodes.value.map((_, number) => {
    const turn = findings.value?.turns[number];
    return turn ? { ...turn, mistake: grades.get(number) } : undefined;
  });
});

export function Graph() {
  const current = openMistake.value?.number ?? game.value.positionAt(branchPoint(node.value)).moveNumber;
  const here = samples.value[current];
  return (
    <section class="card graph-card" aria-label={words.graph}>
      <div class="legend">
        <span class="key lead">
          <span class="muted">{words.score}</span> <strong>{here ? format.lead(here.blackLead) : "–"}</strong>
        </span>
        <span class="key winrate">
          <span class="muted">{words.winrate}</span> <strong>{here ? format.percent(here.blackWinrate) : "–"}</strong>
        </span>
      </div>
      <div class="graph">
        <Chart
          samples={samples.value}
          current={current}
          label={words.graph}
          valueText={positionText.value}
          formatLead={wholeLead}
          onPick={goToMove}
        />
      </div>
      <Depth />
    </section>
  );
}

function wholeLead(blackLead: number): string {
  return format.lead(blackLead, 0);
}

/** How far the review has got. */
export function Depth() {
  const found = findings.value;
  const visits = Math.max(1, Math.round(found?.visitsPerMove ?? 0));
  if (found && reviewFinished.value) {
    const byOther = engine.value && engine.value.info.model !== found.model;
    return (
      <p class="depth small muted" data-state="finished">
        {words.depth(visits, visits < FEW_VISITS)} {byOther && words.byOther(found.model)}
        {engine.value && (
          <button type="button" class="link" onClick={lookDeeper}>
            {words.deeper}
          </button>
        )}
      </p>
    );
  }
  const [seen, total] = [samples.value.filter(Boolean).length, samples.value.length];
  const stage = seen < total ? words.firstPass(seen, total) : words.sharpening(visits);
  const state = !engine.value ? words.waiting : paused.value ? `${words.paused} ${stage}` : stage;
  return (
    <p class="depth small muted" data-state={seen < total ? "filling" : "sharpening"}>
      {state}
      {engine.value && <progress aria-label={words.progress} value={found && !found.done ? found.progress : 0} />}
    </p>
  );
}
