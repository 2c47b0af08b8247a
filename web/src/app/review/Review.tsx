import { Chart } from "../../board/Chart";
import { gradeOf } from "../../record/loss";
import { words } from "../analysis/text";
import { Icon } from "../controls/Icon";
import { analysis, analyst, lookDeeper, ponderFinished, reviewVisits, thinkLonger } from "../state/analysis";
import { goToMistake, isMistake, lineIndex, reviewedCount, reviewFinished, upcoming, verdicts } from "../state/review";
import { game, goTo, line, positionText } from "../state/study";
import * as format from "../text/format";

export function Evaluation() {
  const root = analysis.value?.rootInfo;
  const { unknown } = words.analysis;
  const favourite = root && root.winrate < 0.5 ? "W" : "B";
  return (
    <dl class="evaluation">
      <div class="score">
        <dt>{words.analysis.score}</dt>
        <dd>{root ? format.lead(root.scoreLead) : unknown}</dd>
      </div>
      <div class="winrate">
        <dt>{words.analysis.winrate(favourite)}</dt>
        <dd>{root ? format.percent(Math.max(root.winrate, 1 - root.winrate)) : unknown}</dd>
      </div>
      <div class="visits">
        <dt>{words.analysis.visits}</dt>
        <dd>
          <span>{root ? format.shortCount(root.visits) : unknown}</span>
          {ponderFinished.value && (
            <button type="button" class="link" onClick={thinkLonger}>
              {words.analysis.longer}
            </button>
          )}
        </dd>
      </div>
    </dl>
  );
}

export function Graph() {
  const nodes = line.value;
  const samples = nodes.map((at, index) => {
    const root = analyst.value?.at(at)?.rootInfo;
    const verdict = verdicts.value[index];
    const mistake = isMistake(verdict) ? gradeOf(verdict.points) : undefined;
    return root && { blackLead: root.scoreLead, blackWinrate: root.winrate, mistake };
  });
  return (
    <>
      <div class="graph">
        <Chart
          samples={samples}
          current={lineIndex.value}
          label={words.review.label}
          valueText={positionText.value}
          formatLead={(lead) => format.lead(lead, 0)}
          numberAt={(index) => game.value.positionAt(nodes[index] ?? game.value.root).moveNumber}
          onPick={(index) => goTo(nodes[index])}
        />
      </div>
      <div class="legend muted">
        <span class="key lead">{words.review.score}</span>
        <span class="key winrate">{words.review.winrate}</span>
        {analyst.value && nodes.length > 1 && <Depth />}
      </div>
    </>
  );
}

function Depth() {
  const visits = reviewVisits.value;
  if (!reviewFinished.value) {
    return <span class="depth">{words.review.progress(reviewedCount.value, line.value.length, visits)}</span>;
  }
  return (
    <span class="depth">
      {words.review.done(visits)}
      <button type="button" class="link" onClick={lookDeeper}>
        {words.review.deeper}
      </button>
    </span>
  );
}

export function Mistakes() {
  const found = verdicts.value.filter(isMistake).length;
  return (
    <div class="mistakes">
      <Verdict />
      <div class="actions">
        <span class="muted">
          {(found > 0 || (reviewFinished.value && line.value.length > 1)) && words.review.mistakes(found)}
        </span>
        <button type="button" disabled={!found} onClick={() => goToMistake(-1)}>
          <Icon name="back" />
          {words.review.previous}
        </button>
        <button type="button" class="primary" disabled={!found} onClick={() => goToMistake(1)}>
          {words.review.next}
          <Icon name="forward" />
        </button>
      </div>
    </div>
  );
}

/** Speaks of the next move if that is a mistake, since the board then shows the alternatives; else of the last. */
function Verdict() {
  const verdict = upcoming.value ?? verdicts.value[lineIndex.value];
  if (!verdict) {
    return (
      <p class="verdict">
        <strong>{positionText.value}</strong>
        <span class="reason muted">{words.review.hint}</span>
      </p>
    );
  }
  const { player, vertex, points, best, visits } = verdict;
  const headline = words.review[best === vertex ? "agreed" : upcoming.value ? "upcoming" : "lost"](
    player,
    vertex,
    points,
  );
  return (
    <p class={`verdict grade-${gradeOf(points)}`}>
      <strong>{headline}</strong>
      <span class="reason muted">
        {best !== vertex && words.review.better(best)} {words.review.basis(visits)}
      </span>
    </p>
  );
}
