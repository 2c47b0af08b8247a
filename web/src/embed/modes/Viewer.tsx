/** Stepping through a record and trying moves, with or without the engine's analysis. */

import { useSignal } from "@preact/signals";
import { Icon } from "../../common/Icon";
import { nodePicture, type Picture } from "../../common/pictures";
import { playAt } from "../../record/position";
import { type GameNode, pathTo, switchBranch } from "../../record/tree";
import { useAnalysis } from "../parts/analysis";
import { type BoardAim, Goban, plainPicture } from "../parts/Goban";
import { goToMistake, ReviewGraph } from "../parts/ReviewGraph";
import { Branches, Comment, OpenTurn, Players, Steps } from "../parts/record";
import { type BoardKeys, Stage } from "../parts/Stage";
import type { Study } from "../study";
import { Game } from "./Play";

export function Viewer({ study }: { study: Study }) {
  const { host } = study;
  const [words, hasEngine] = [host.words.value, !!host.engine.value];
  /** Undefined until the reader has had a say. */
  const wanted = useSignal<boolean | undefined>(undefined);
  const playingFrom = useSignal<GameNode | undefined>(undefined);
  const aim = useSignal<BoardAim | undefined>(undefined);
  const isPlaying = !!playingFrom.value && pathTo(study.node.value).includes(playingFrom.value);
  const analysing = wanted.value ?? host.settings.value.mode === "analysis";
  const analysis = useAnalysis(study, { on: analysing && !isPlaying, asked: wanted.value === true, aim });

  function toggleAnalysis() {
    wanted.value = !analysing;
  }

  function playFromHere(from: GameNode | undefined) {
    if (playingFrom.value && !from) study.goTo(playingFrom.value);
    playingFrom.value = from;
  }

  if (playingFrom.value && isPlaying)
    return <Game study={study} from={playingFrom.value} onLeave={() => playFromHere(undefined)} />;

  const keys: BoardKeys = {
    arrowleft: (shift) => study.step(shift ? -10 : -1),
    arrowright: (shift) => study.step(shift ? 10 : 1),
    home: () => study.step(-Infinity),
    end: () => study.step(Infinity),
    arrowup: () => study.goTo(switchBranch(study.node.value, -1)),
    arrowdown: () => study.goTo(switchBranch(study.node.value, 1)),
    n: (shift) => goToMistake(study, shift ? -1 : 1),
    p: () => study.play(null),
    ...(hasEngine && { e: toggleAnalysis }),
    ...analysis.keys,
  };
  const board = (
    <Goban
      study={study}
      picture={analysis.paint(recordPicture(study))}
      aim={aim}
      onPoint={(point) => study.play(point)}
      onSwipe={(direction) => study.step(direction)}
    />
  );
  const bar = (
    <>
      <Steps study={study} />
      {hasEngine && (
        <button type="button" class="ask" aria-pressed={analysing} title={words.ask} onClick={toggleAnalysis}>
          <Icon name="analyse" />
          <span>{words.ask}</span>
        </button>
      )}
    </>
  );
  return (
    <Stage study={study} board={board} bar={bar} keys={keys}>
      <Players study={study} />
      <OpenTurn study={study} />
      {analysis.panel(
        <button type="button" onClick={() => playFromHere(study.node.value)}>
          {words.playFromHere}
        </button>,
      )}
      <ReviewGraph study={study} />
      <Branches study={study} />
      <Comment study={study} />
    </Stage>
  );
}

/** With rings where the record forks, and the reader's own moves numbered from 1. */
function recordPicture(study: Study): Picture {
  const [node, plain] = [study.node.value, plainPicture(study)];
  const tried = pathTo(node).filter((at) => study.isTried(at));
  const numbers = tried.flatMap((at, index) => {
    const place = playAt(at, study.game.size)?.place ?? null;
    return place === null ? [] : [[place, index + 1] as const];
  });
  return {
    ...plain,
    numbers: tried.length > 0 ? new Map(numbers) : plain.numbers,
    continuations: node.children.length > 1 ? nodePicture(study.game, node).continuations : undefined,
  };
}
