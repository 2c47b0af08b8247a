/** The panel of a game against the engine: its clocks, its buttons and its count. */

import { inWords } from "../../common/outcome";
import type { Share } from "../../engine/requests/play";
import type { Player } from "../../engine/types";
import { opponent, signOf } from "../../record/position";
import { Dialog } from "../controls/Dialog";
import { GameInfo, PlayerName } from "../frame/GameInfo";
import { paused, resumeEngine, working } from "../state/analysis";
import { game, goTo, node } from "../state/study";
import { showDialog, showMode } from "../state/view";
import { text } from "../text";
import { face } from "./clock";
import { acceptCount, count } from "./counting";
import { isHumansTurn, lastNode, match, passesInARow, result, stage, toPlay } from "./match";
import { askForNew } from "./setup";
import { words } from "./text";
import { canTakeBack, playHuman, resign, takeBack } from "./turns";

const PLAYERS = ["B", "W"] as const;

export function GamePanel() {
  return (
    <>
      <section class="card stack turn">
        <div class="seats">
          {PLAYERS.map((player) => (
            <Seat key={player} player={player} />
          ))}
        </div>
        <h2 aria-live="polite">{headline()}</h2>
        {stage.value === "playing" && <Playing />}
        {stage.value === "counting" && <Counting />}
        {stage.value === "over" && <Over />}
      </section>
      <section class="card game">
        <GameInfo />
      </section>
      {stage.value !== "over" && (
        <button type="button" class="quiet new-game-button" onClick={() => askForNew(true)}>
          {words.newGame}
        </button>
      )}
    </>
  );
}

function headline(): string {
  if (result.value) return inWords(result.value, words.results);
  if (stage.value === "counting") return count.value ? inWords(count.value.result, words.results) : words.counting;
  if (paused.value) return words.paused;
  if (!working.value) return words.waiting;
  if (!isHumansTurn.value) return words.thinking;
  return passesInARow.value ? words.passed(opponent(toPlay.value)) : words.yourTurn;
}

function Seat({ player }: { player: Player }) {
  const clock = match.value?.time?.[player];
  const isUp = stage.value === "playing" && toPlay.value === player;
  const captures = game.value.positionAt(lastNode.value).board.getCaptures(signOf(player));
  return (
    <div class={`seat${isUp ? " up" : ""}`}>
      <PlayerName player={player} />
      <span class="muted small">{text.game.captures(captures)}</span>
      {clock && (
        <span class={`clock${!clock.main && clock.period <= 5 ? " short" : ""}`} role="timer">
          <strong>{face(clock.main || clock.period)}</strong>{" "}
          <span class="muted small">{words.periods(clock.periods)}</span>
        </span>
      )}
    </div>
  );
}

function Playing() {
  if (node.value !== lastNode.value) {
    return (
      <button type="button" class="primary" onClick={() => goTo(lastNode.value)}>
        {text.steps.backToGame}
      </button>
    );
  }
  const canEnd = isHumansTurn.value && passesInARow.value > 0;
  return (
    <div class="actions fill">
      <button type="button" aria-disabled={!canTakeBack.value} onClick={takeBack}>
        {words.undo}
      </button>
      <button
        type="button"
        class={canEnd ? "primary" : ""}
        aria-disabled={!isHumansTurn.value}
        onClick={() => playHuman(null)}
      >
        {text.steps.pass}
      </button>
      <button type="button" onClick={() => showDialog(ResignDialog)}>
        {words.resign}
      </button>
    </div>
  );
}

function ResignDialog() {
  return (
    <Dialog heading={words.resignQuestion}>
      <form method="dialog">
        <div class="actions fill">
          <button type="submit" class="primary" onClick={resign}>
            {words.resign}
          </button>
          <button type="submit">{words.playOn}</button>
        </div>
      </form>
    </Dialog>
  );
}

function Counting() {
  const shares = count.value?.shares;
  return (
    <>
      {shares ? <p class="muted">{words.countingHint}</p> : <progress aria-label={words.counting} />}
      <div class="actions fill">
        <button type="button" class="primary" disabled={!shares} onClick={acceptCount}>
          {words.accept}
        </button>
        <button type="button" onClick={takeBack}>
          {words.playOn}
        </button>
      </div>
      {shares && <Sums shares={shares} />}
    </>
  );
}

const LINES = ["territory", "stones", "prisoners", "tax", "button", "handicap", "komi", "total"] as const;

function Sums({ shares }: { shares: Readonly<Record<Player, Share>> }) {
  const parts = LINES.map((part) => ({
    part,
    points: PLAYERS.map((player) => (part === "territory" ? shares[player].territory.length : shares[player][part])),
  }));
  return (
    <table class="sums">
      <thead>
        <tr>
          <td />
          {PLAYERS.map((player) => (
            <th key={player}>{text.players[player]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {parts
          .filter(({ part, points }) => part === "total" || points.some(Boolean))
          .map(({ part, points: [black, white] }) => (
            <tr key={part}>
              <th scope="row">{words.sums[part]}</th>
              <td>{black}</td>
              <td>{white}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function Over() {
  function review() {
    resumeEngine();
    showMode("review");
  }
  return (
    <div class="actions fill">
      <button type="button" class="primary" onClick={review}>
        {words.review}
      </button>
      <button type="button" onClick={() => askForNew(true)}>
        {words.newGame}
      </button>
    </div>
  );
}
