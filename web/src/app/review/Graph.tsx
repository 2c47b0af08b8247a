/** The graph of the lead through the game. */

import { computed } from "@preact/signals";
import { Chart } from "../../board/Chart";
import * as format from "../../common/format";
import { gradeOf } from "../../record/loss";
import { branchPoint } from "../../record/tree";
import { game, node, positionText } from "../state/study";
import { Depth } from "./Depth";
import { findings, moveNodes } from "./findings";
import { listed } from "./list";
import { goToMove, openMistake } from "./looking";
import { words } from "./text";

const samples = computed(() => {
  const grades = new Map(listed.value.map(({ number, loss }) => [number, gradeOf(loss.points)]));
  return moveNodes.value.map((_, number) => {
    const turn = findings.value?.turns[number];
    return turn ? { ...turn, mistake: grades.get(number), isLosing: number === findings.value?.losingMove } : undefined;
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
