/** The card with the position's lead and win rate, and the verdict on the last move. */

import * as format from "../../common/format";
import type { Loss } from "../../engine/findings";
import { gradeOf, MISTAKE_POINTS } from "../../record/loss";
import { node, positionText } from "../state/study";
import { text } from "../text";
import { analysis, ponderFinished, thinkLonger } from "./ponder";
import { words } from "./text";
import { verdictOn } from "./verdict";

const UNKNOWN = "–";
/** Below this a verdict says "only". */
const FEW_VISITS = 20;

export function Evaluation() {
  const root = analysis.value?.rootInfo;
  const favourite = root && root.winrate < 0.5 ? "W" : "B";
  return (
    <dl class="evaluation">
      <div class="score">
        <dt>{words.columns.lead}</dt>
        <dd>{root ? format.lead(root.scoreLead) : UNKNOWN}</dd>
      </div>
      <div class="winrate">
        <dt>{words.chances(text.players[favourite])}</dt>
        <dd>{root ? format.percent(Math.max(root.winrate, 1 - root.winrate)) : UNKNOWN}</dd>
      </div>
      <div class="visits">
        <dt>{words.columns.visits}</dt>
        <dd>
          <span>{root ? format.shortCount(root.visits) : UNKNOWN}</span>
          {ponderFinished.value && (
            <button type="button" class="link" onClick={thinkLonger}>
              {words.longer}
            </button>
          )}
        </dd>
      </div>
    </dl>
  );
}

/** What stands behind a verdict, a strong network or else so many visits, and whether that settles it. */
export function basisOf({ visits, uncertain, checked }: Pick<Loss, "visits"> & Partial<Loss>): string {
  return [checked ? words.checked : words.basis(visits, visits < FEW_VISITS), uncertain ? words.uncertain : ""]
    .join(" ")
    .trim();
}

/** What the last move cost. `onWhy` is offered for a mistake. */
export function LastMove({ onWhy }: { onWhy?: (() => void) | undefined }) {
  const verdict = verdictOn(node.value);
  if (!verdict) {
    return (
      <p class="verdict">
        <strong>{positionText.value}</strong>
        <span class="muted small">{words.hint}</span>
      </p>
    );
  }
  const { points, best, vertex } = verdict;
  const [player, move] = [text.players[verdict.player], text.move(vertex)];
  return (
    <p class={`verdict grade-${gradeOf(points)}`}>
      <strong>
        {best === vertex ? words.agreed(player, move) : words.lost(player, move, points.toFixed(1))}
        {onWhy && points >= MISTAKE_POINTS && (
          <button type="button" class="link" onClick={onWhy}>
            {words.why}
          </button>
        )}
      </strong>
      <span class="muted small">
        {best !== vertex && words.better(text.move(best))} {basisOf(verdict)}
      </span>
    </p>
  );
}
