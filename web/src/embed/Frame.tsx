/** The whole of a board: its mode's view, or why there is none, and the notes for its author. */

import type { ReadonlySignal } from "@preact/signals";
import type { ComponentType } from "preact";
import { megabytes } from "../common/format";
import type { Host } from "./host";
import { CONVERT_ADVICE, type Loader } from "./loading";
import { Diagram } from "./modes/Diagram";
import { Play } from "./modes/Play";
import { Viewer } from "./modes/Viewer";
import { Failure } from "./parts/Failure";
import { Problem } from "./problem/Problem";
import type { Study } from "./study";
import type { BoardMode } from "./types";

const MODES: Record<BoardMode, ComponentType<{ study: Study }>> = {
  diagram: Diagram,
  viewer: Viewer,
  analysis: Viewer,
  play: Play,
  problem: Problem,
};

export function Frame(props: { host: Host; loader: Loader; complaints: ReadonlySignal<readonly string[]> }) {
  const { host, loader } = props;
  const [{ mode, theme }, words, state] = [host.settings.value, host.words.value, loader.state.value];
  const Mode = MODES[mode];
  return (
    <div class="frame" part="frame" data-mode={mode} data-theme={theme} lang={host.language.value}>
      {"study" in state ? (
        <Mode key={mode} study={state.study} />
      ) : "failure" in state ? (
        <Failure words={words} message={state.failure} onRetry={() => loader.retry()} />
      ) : (
        <p class="waiting" role="status">
          {state.waitingFor === "record" ? words.loading : words.repairing(state.bytes ? megabytes(state.bytes) : "")}
        </p>
      )}
      {props.complaints.value.map((complaint) => (
        <Failure key={complaint} words={words} message={complaint} />
      ))}
      {"study" in state && <Notes study={state.study} />}
    </div>
  );
}

function Notes({ study }: { study: Study }) {
  const notes = [...study.warnings.value, ...(study.opened.neededPython ? [CONVERT_ADVICE] : [])];
  if (notes.length === 0) return null;
  return (
    <details class="notes">
      <summary>{study.host.words.value.notes}</summary>
      {notes.map((note) => (
        <p key={note} lang="en">
          {note}
        </p>
      ))}
    </details>
  );
}
