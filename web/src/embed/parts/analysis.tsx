/** The engine's view of the position shown: its candidates on the board, and its figures beside it. */

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Analyst, LONGER_FACTOR } from "../../common/analyst";
import { type Choice, candidateOf, choicesIn } from "../../common/choices";
import * as format from "../../common/format";
import { linePicture, type Picture } from "../../common/pictures";
import { pointsIn, regionQuery } from "../../common/region";
import { gradeOf } from "../../record/loss";
import type { Study } from "../study";
import { useEngine } from "./engine";
import type { BoardAim } from "./Goban";
import type { BoardKeys } from "./Stage";

const DRAWN_CHOICES = 8;
const LISTED_CHOICES = 4;
/** Holding an arrow key down should not start a search at every move. */
const SETTLE_MILLISECONDS = 120;

/** Analyses the position that a board shows. */
export function useAnalysis(
  study: Study,
  { on, asked, aim }: { on: boolean; asked: boolean; aim: Signal<BoardAim | undefined> },
) {
  const { host, game } = study;
  const [node, words] = [study.node.value, host.words.value];
  const analyst = useAnalyst(study);
  const showsOwnership = useSignal(false);
  /** The move whose variation is shown from the list. */
  const listed = useSignal<string | undefined>(undefined);
  const longer = useSignal({ node, factor: 1 });
  const factor = longer.value.node === node ? longer.value.factor : 1;
  const visits = host.settings.value.visits * factor;

  async function ponder(_engine: unknown, _terms: unknown, stop: AbortSignal) {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    if (!stop.aborted) await analyst?.ponder(node, visits, stop);
  }

  const isStrongerOpen = host.engine.value?.stronger.value?.state === "ready";
  const gate = useEngine(study, asked, on ? ponder : undefined, [analyst, node, visits, isStrongerOpen]);
  const analysis = on ? analyst?.at(node) : undefined;
  const choices = choicesIn(analysis, game.size).slice(0, DRAWN_CHOICES);
  const searched = choices.filter((choice) => choice.searched);

  useEffect(() => analysis && host.emit("go-analysis", analysis), [analysis]);
  useEffect(() => {
    listed.value = undefined;
  }, [node]);

  function toggleOwnership() {
    showsOwnership.value = !showsOwnership.value;
  }

  function thinkLonger() {
    longer.value = { node, factor: factor * LONGER_FACTOR };
  }

  function paint(picture: Picture): Picture {
    const hovered = aim.value?.byMouse ? aim.value.point : undefined;
    const shown = searched.find(({ info, place }) => (aim.value ? place === hovered : info.move === listed.value));
    if (shown) return { ...linePicture(study.position.value, shown.info.pv), crop: picture.crop };
    const ownership = showsOwnership.value ? analysis?.ownership : undefined;
    return { ...picture, candidates: choices.flatMap(candidateOf), ownership };
  }

  function chip({ info, pointsLost }: Choice) {
    const toggle = () => {
      aim.value = undefined;
      listed.value = listed.value === info.move ? undefined : info.move;
    };
    return (
      <button
        key={info.move}
        type="button"
        class={`chip grade-${gradeOf(pointsLost)}`}
        aria-pressed={listed.value === info.move}
        title={words.showLine}
        onClick={toggle}
      >
        <strong>{words.move(info.move)}</strong> {format.change(-pointsLost)}
      </button>
    );
  }

  function panel(moreButtons: ComponentChildren) {
    if (!on || gate) return gate;
    const root = analysis?.rootInfo;
    const isDone = !!analyst?.isPondered(node, visits);
    return (
      <div class="analysis" data-state={isDone ? "finished" : "thinking"}>
        <p class="figures">
          <strong>{root ? format.lead(root.scoreLead) : words.playing.thinking}</strong>
          {root && <span>{`${words.chart.winrate} ${format.percent(root.winrate)}`}</span>}
          {root && <span class="muted">{words.visits(root.visits) + (isDone ? "" : "…")}</span>}
        </p>
        <div class="row choices">{searched.slice(0, LISTED_CHOICES).map(chip)}</div>
        {isCropped(study) && <p class="muted">{words.withinCrop}</p>}
        <div class="row">
          <button type="button" aria-pressed={showsOwnership.value} onClick={toggleOwnership}>
            {words.ownership}
          </button>
          <button type="button" aria-disabled={!isDone} onClick={() => isDone && thinkLonger()}>
            {words.longer}
          </button>
          {moreButtons}
        </div>
      </div>
    );
  }

  const keys: BoardKeys = on ? { t: toggleOwnership } : {};
  return { paint, panel, keys };
}

function isCropped({ crop, game: { size } }: Study): boolean {
  return !!crop.value && pointsIn(crop.value, size).length < size.width * size.height;
}

/** On a cropped board both players keep to the part that is shown, since a move elsewhere could not be seen. */
function useAnalyst(study: Study): Analyst | undefined {
  const { host, game } = study;
  const [engine, terms] = [host.engine.value?.running.value, study.terms.value];
  const crop = isCropped(study) ? study.crop.value : undefined;
  return useMemo(() => {
    const extras = crop && { ...regionQuery(crop, game.size), includeMovesOwnership: false };
    return engine && terms && new Analyst(engine, game, terms, (warning) => host.report(warning), extras);
  }, [study, engine, terms, String(crop)]);
}
