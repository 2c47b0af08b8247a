/** The reader takes the side that is to move, and the engine the other. Python rules and counts. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { COURTESY_MILLISECONDS } from "../../common/analyst";
import { IconButton } from "../../common/Icon";
import { inWords } from "../../common/outcome";
import { territoryOf } from "../../common/pictures";
import { ask, type Count } from "../../engine/requests/play";
import { fromGtp, type Place } from "../../record/points";
import { opponent, playAt } from "../../record/position";
import { queryAt } from "../../record/query";
import { type GameNode, pathTo } from "../../record/tree";
import { type Job, useEngine } from "../parts/engine";
import { Goban, plainPicture } from "../parts/Goban";
import { Stage } from "../parts/Stage";
import type { Study } from "../study";

/** What the engine has said about one position. */
interface Known {
  readonly node: GameNode;
  readonly result?: string;
  readonly count?: Count;
  /** A stone whose chain the reader has called dead or alive, against the count. */
  readonly disputed?: number;
}

export function Play({ study }: { study: Study }) {
  return <Game study={study} from={study.start.value} />;
}

/** A game against the engine, from a node on. */
export function Game({ study, from, onLeave }: { study: Study; from: GameNode; onLeave?: () => void }) {
  const { host, game } = study;
  const [node, words] = [study.node.value, host.words.value];
  const reader = game.positionAt(from).toPlay;
  const played = pathTo(node).slice(pathTo(from).length);
  const passes = played.slice(-2).map((at) => playAt(at, game.size)?.place === null);
  const isCounting = passes.length === 2 && passes.every(Boolean);
  const heard = useSignal<Known>({ node });
  const known: Known = heard.value.node === node ? heard.value : { node };
  const isReadersTurn = study.position.value.toPlay === reader && !isCounting && !known.result;

  const takeTurn: Job = async (engine, terms, stop) => {
    const query = queryAt(game, node, terms);
    if (isCounting) {
      if (known.count && known.disputed === undefined) return;
      const fresh = await ask(engine, "count", query, { dead: known.count?.dead, toggle: known.disputed }, stop);
      heard.value = { node, count: fresh, result: fresh.result };
      return;
    }
    if (known.result) return;
    const { isVoid } = await ask(engine, "ruling", query, {}, stop);
    heard.value = isVoid ? { node, result: "Void" } : { node };
    if (isVoid || isReadersTurn) return;
    const pause = new Promise((resolve) => setTimeout(resolve, COURTESY_MILLISECONDS));
    const [move] = await Promise.all([
      ask(engine, "move", query, { strength: host.settings.peek().level }, stop),
      pause,
    ]);
    if (stop.aborted || study.node.peek() !== node) return;
    if (move === "resign") heard.value = { node, result: `${reader}+R` };
    else study.play(fromGtp(move, game.size));
  };
  const gate = useEngine(study, played.length > 0, takeTurn, [node, reader, known.disputed]);

  useEffect(() => {
    if (known.result) host.emit("go-result", { result: known.result });
  }, [node, known.result]);

  function play(place: Place) {
    if (isReadersTurn) study.play(place);
    else if (!known.result && !isCounting) study.notice.value = words.playing.notYourTurn;
  }

  function dispute(point: number) {
    heard.value = { disputed: point, ...known };
  }

  const lastOwn = played.findLast((at) => playAt(at, game.size)?.player === reader);
  const undo = () => lastOwn?.parent && study.goTo(lastOwn.parent);
  // The engine may play anywhere, so a game is never cropped.
  const plain = { ...plainPicture(study), crop: undefined };
  const { count } = known;
  const territory = count && territoryOf(plain.stones, (player) => count.shares[player].territory);
  const board = (
    <Goban
      study={study}
      picture={{ ...plain, territory, dead: new Set(count?.dead) }}
      placing={isReadersTurn}
      onPoint={count ? dispute : play}
    />
  );
  const bar = (
    <div class="steps">
      <IconButton icon="first" label={words.restart} spent={!lastOwn} onClick={() => study.goTo(from)} />
      <IconButton icon="undo" label={words.playing.undo} spent={!lastOwn} onClick={undo} />
      <button type="button" class="quiet" aria-disabled={!isReadersTurn} onClick={() => play(null)}>
        {words.steps.pass}
      </button>
      {onLeave && (
        <button type="button" class="quiet" onClick={onLeave}>
          {words.stopPlaying}
        </button>
      )}
    </div>
  );

  function status(): string {
    const { playing } = words;
    if (known.result) return inWords(known.result, playing.results);
    if (isReadersTurn) return passes.at(-1) ? playing.passed(opponent(reader)) : words.youPlay(reader);
    return gate ? words.needsEngine : isCounting ? playing.counting : playing.thinking;
  }

  return (
    <Stage study={study} board={board} bar={bar} keys={{ p: () => play(null), arrowleft: undo }}>
      <p class="turn" role="status">
        {!known.result && <span class={`pebble ${study.position.value.toPlay}`} />}
        <strong>{status()}</strong>
      </p>
      {count && <p class="muted">{words.playing.countingHint}</p>}
      {gate}
    </Stage>
  );
}
