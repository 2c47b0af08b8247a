/** The card for confining the analysis to a region. */

import type { Region } from "../../board/types";
import { type Fate, fates, pointsIn } from "../../common/region";
import { game, position } from "../state/study";
import { text } from "../text";
import { aimedChoice, choices } from "./choices";
import { idleText } from "./MoveLists";
import { corners, dropRegion, region } from "./selection";
import { words } from "./text";

export function RegionCard() {
  if (!corners.value && !region.value) return null;
  return (
    <section class="card region stack" aria-label={words.region.name}>
      <header>
        <strong>
          {corners.value ? words.region[corners.value.length ? "secondCorner" : "firstCorner"] : words.region.name}
        </strong>
        <button type="button" onClick={dropRegion}>
          {corners.value ? text.cancel : words.region.drop}
        </button>
      </header>
      {region.value ? <Outcome within={region.value} /> : <p class="muted small">{words.region.advice}</p>}
    </section>
  );
}

/** What becomes of the stones after the best move, or after the one that the user aims at. */
function Outcome({ within }: { within: Region }) {
  const info = (aimedChoice.value ?? choices.value[0])?.info;
  const ownership = info?.ownership;
  if (!ownership) return <p class="muted">{idleText()}</p>;
  const { board, toPlay } = position.value;
  const [points, stones] = [pointsIn(within, game.value.size), board.signMap.flat()];
  return (
    <div class="outcome">
      <p>{words.region.after(text.players[toPlay], text.move(info.move), info.visits)}</p>
      {(["B", "W"] as const).map((player) => {
        const met = Object.entries(fates(player, points, stones, ownership)).filter(([, count]) => count > 0);
        return (
          met.length > 0 && (
            <p key={player} class={`fates ${player}`}>
              <span class={`pebble ${player}`} role="img" aria-label={text.players[player]} />
              {met.map(([fate, count]) => words.region.fates[fate as Fate](count)).join(" · ")}
            </p>
          )
        );
      })}
      <p class="muted small">{words.region.otherFirst}</p>
    </div>
  );
}
