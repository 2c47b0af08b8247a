/** For a problem's author: each line of the record, what the board takes it for, and why. */

import type { ProblemLine } from "../types";

const HEADING = "How the board takes each line";
const ICONS = { right: "solved", wrong: "failed", unjudged: "unsure" };

export function Answers({ lines }: { lines: readonly ProblemLine[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
    <section class="answers" lang="en" tabIndex={0} aria-label={HEADING}>
      <strong>{HEADING}</strong>
      {lines.length === 0 && <p>The record has no line that starts here.</p>}
      {lines.map(({ moves, verdict, reason }, index) => (
        <p key={index} data-verdict={ICONS[verdict]}>
          <span>
            {moves.join(" ")}: {verdict}. <span class="muted">{reason}</span>
          </span>
        </p>
      ))}
    </section>
  );
}
