import { signOf } from "../../record/position";
import { handicapOf } from "../../record/terms";
import { entries, game, node, position, showEntry, terms, titleOf } from "../state/study";
import { showDialog } from "../state/view";
import { text } from "../text";
import { TermsDialog } from "./TermsDialog";

export function Players() {
  const { board, toPlay } = position.value;
  return (
    <div class="players">
      {(["B", "W"] as const).map((player) => {
        const name = game.value.info(`P${player}`) || text.players[player];
        return (
          <div key={player} class={`player${player === toPlay ? " to-play" : ""}`}>
            <span class={`pebble ${player}`} role="img" aria-label={text.players[player]} />
            <span class="name" title={name}>
              <bdi>{name}</bdi> <span class="muted">{game.value.info(`${player}R`)}</span>
            </span>
            <span class="muted details">
              {text.game.captures(board.getCaptures(signOf(player)))}
              {player === toPlay && ` · ${text.game.toPlay}`}
            </span>
          </div>
        );
      })}
    </div>
  );
}

export function GameInfo() {
  const { rules, komi, rulesAssumed, komiAssumed } = terms.value;
  const handicap = handicapOf(game.value.root);
  const result = game.value.info("RE");
  const facts = [
    text.game.rulesInUse(text.game.ruleNames[rules] ?? rules, rulesAssumed),
    text.game.komiInUse(komi, komiAssumed),
    handicap > 1 && text.game.handicap(handicap),
    result && text.game.result(result),
  ];
  return (
    <>
      <p class="terms muted">
        {facts.filter(Boolean).join(" · ")}
        <button type="button" class="link" title={text.game.termsHeading} onClick={() => showDialog(TermsDialog)}>
          {text.game.change}
        </button>
      </p>
      {entries.value.length > 1 && <GameChooser />}
    </>
  );
}

function GameChooser() {
  const all = entries.value;
  return (
    <select aria-label={text.game.chooser} onChange={(event) => showEntry(event.currentTarget.selectedIndex)}>
      {all.map((entry, index) => (
        <option key={entry} selected={entry.game === game.value}>
          {text.game.entry(index, all.length, titleOf(entry.game))}
        </option>
      ))}
    </select>
  );
}

export function Comment() {
  const comment = node.value.data.C?.join("\n").trim();
  const edited = position.value.edited && position.value.moveNumber > 0;
  if (!comment && !edited) return null;
  return (
    <section class="card comment" aria-label={text.game.comment}>
      {comment && <p dir="auto">{comment}</p>}
      {edited && <p class="muted">{text.game.edited}</p>}
    </section>
  );
}
