/** What the record says of the game and of the current move. */

import type { Player } from "../../engine/types";
import { setProperties } from "../../record/edits";
import { hasOpenTurn, opponent, signOf } from "../../record/position";
import { edit, entries, game, node, nodeData, position, revision, rootData, showEntry, titleOf } from "../state/study";
import { stated, terms, termsFailure } from "../state/terms";
import { showDialog } from "../state/view";
import { text } from "../text";
import { TermsDialog } from "./TermsDialog";

/** The card with the game's details. */
export function GameCard() {
  return (
    <>
      {entries.value.length > 1 && <GameChooser />}
      <section class="card game">
        <Players />
        <GameInfo />
        <TurnSwitch />
      </section>
    </>
  );
}

/** A player's name, with a stone of their colour. */
export function PlayerName({ player }: { player: Player }) {
  const root = rootData.value;
  const name = root[`P${player}`]?.[0]?.trim() || text.players[player];
  return (
    <span class="name" title={name}>
      <span
        class={`pebble ${player}`}
        role="img"
        aria-label={text.players[player]}
        aria-hidden={name === text.players[player]}
      />
      <bdi>{name}</bdi> <span class="muted">{root[`${player}R`]?.[0]}</span>
    </span>
  );
}

function Players() {
  const { board, toPlay } = position.value;
  return (
    <div class="players">
      {(["B", "W"] as const).map((player) => (
        <div key={player} class={`player${player === toPlay ? " to-play" : ""}`}>
          <PlayerName player={player} />
          <span class="muted small">
            {text.game.captures(board.getCaptures(signOf(player)))}
            <span class="unseen">{player === toPlay && `, ${text.game.toPlay}`}</span>
          </span>
        </div>
      ))}
    </div>
  );
}

export function GameInfo() {
  const { rules, komi, handicap } = terms.value ?? stated.value;
  const result = rootData.value.RE?.[0];
  const facts = [
    rules && text.game.rulesInUse(text.game.ruleNames[rules] ?? rules, !!terms.value?.rulesAssumed),
    komi !== undefined && text.game.komiInUse(komi, !!terms.value?.komiAssumed),
    handicap > 1 && text.game.handicap(handicap),
    result && text.game.result(result),
    termsFailure.value,
  ];
  return (
    <p class="terms muted">
      {facts.filter(Boolean).join(" · ")}
      <button type="button" class="link" title={text.game.termsHeading} onClick={() => showDialog(TermsDialog)}>
        {text.game.change}
      </button>
    </p>
  );
}

/** For a position that no move follows, whose record may not say whose turn it is. */
function TurnSwitch() {
  revision.value;
  const { toPlay, turnFrom } = position.value;
  if (!hasOpenTurn(position.value, node.value)) return null;
  const switchTurn = () => edit({ ...setProperties(node.value, { PL: [opponent(toPlay)] }), shifts: true });
  return (
    <p class="terms turn muted">
      {text.turn.inUse(toPlay, turnFrom === "assumption")}
      <button type="button" class="link" onClick={switchTurn}>
        {text.turn.switchTo(opponent(toPlay))}
      </button>
    </p>
  );
}

function GameChooser() {
  const all = entries.value;
  return (
    <select
      class="chooser"
      aria-label={text.game.chooser}
      onChange={(event) => showEntry(event.currentTarget.selectedIndex)}
    >
      {all.map((entry, index) => (
        <option key={entry} selected={entry.game === game.value}>
          {text.game.entry(index, all.length, [titleOf(entry.game), entry.game.info("DT")].filter(Boolean).join(" · "))}
        </option>
      ))}
    </select>
  );
}

/** The current node's comment. */
export function Comment() {
  const comment = nodeData.value.C?.join("\n").trim();
  if (!comment) return null;
  return (
    <section class="card comment" aria-label={text.game.comment}>
      <p dir="auto">{comment}</p>
    </section>
  );
}
