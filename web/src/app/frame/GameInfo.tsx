import type { Player } from "../../engine/types";
import { signOf } from "../../record/position";
import { handicapOf } from "../../record/terms";
import { entries, game, nodeData, position, rootData, showEntry, titleOf } from "../state/study";
import { terms } from "../state/terms";
import { showDialog } from "../state/view";
import { text } from "../text";
import { TermsDialog } from "./TermsDialog";

export function GameCard() {
  return (
    <>
      {entries.value.length > 1 && <GameChooser />}
      <section class="card game">
        <Players />
        <GameInfo />
      </section>
    </>
  );
}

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
  const { rules, komi, rulesAssumed, komiAssumed } = terms.value;
  const handicap = handicapOf(game.value.root);
  const result = rootData.value.RE?.[0];
  const facts = [
    text.game.rulesInUse(text.game.ruleNames[rules] ?? rules, rulesAssumed),
    text.game.komiInUse(komi, komiAssumed),
    handicap > 1 && text.game.handicap(handicap),
    result && text.game.result(result),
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

export function Comment() {
  const comment = nodeData.value.C?.join("\n").trim();
  const edited = position.value.edited && position.value.moveNumber > 0;
  if (!comment && !edited) return null;
  return (
    <section class="card comment" aria-label={text.game.comment}>
      {comment && <p dir="auto">{comment}</p>}
      {edited && <p class="muted">{text.game.edited}</p>}
    </section>
  );
}
