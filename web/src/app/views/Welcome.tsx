import { useMemo } from "preact/hooks";
import { Board } from "../../board/Board";
import { walk } from "../../record/tree";
import { openEmpty, openSample, pickRecord, sampleGame } from "../state/files";
import { text } from "../text";
import { EngineStatus } from "./EngineStatus";
import { EMPTY_SIDES } from "./Header";
import { Notices } from "./Notices";

const PICTURED_MOVE = 70;

export function Welcome() {
  const { board } = useMemo(() => {
    const sample = sampleGame();
    return sample.positionAt(walk(sample.root, PICTURED_MOVE));
  }, []);
  return (
    <main class="welcome">
      <div class="pitch">
        <h2>{text.welcome.heading}</h2>
        <p class="lead">{text.welcome.lead}</p>
        <div class="actions">
          <button type="button" class="primary" onClick={pickRecord}>
            {text.welcome.open}
          </button>
          <button type="button" onClick={openSample}>
            {text.welcome.sample}
          </button>
        </div>
        <p class="muted">
          {text.welcome.hint}
          <br />
          {text.welcome.empty}
          {EMPTY_SIDES.map((side) => (
            <button key={side} type="button" class="link" onClick={() => openEmpty(side)}>
              {text.welcome.size(side)}
            </button>
          ))}
        </p>
        <div class="messages">
          <Notices />
          <EngineStatus />
        </div>
      </div>
      <div class="picture">
        <Board width={board.width} height={board.height} stones={board.signMap.flat()} label={text.welcome.picture} />
      </div>
    </main>
  );
}
