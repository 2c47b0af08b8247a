import "./library.css";
import type { ComponentChildren } from "preact";
import { showLibrary } from "../frame/dialogs";
import { gameId } from "../state/study";
import type { KeptGame } from "../storage/formats";
import { text } from "../text";
import { factsOf, nameOf, openKept, useListing } from "./shelf";
import { words } from "./text";

const RECENT_GAMES = 3;

export function Row(props: { game: KeptGame; isReviewed: boolean; children?: ComponentChildren }) {
  const { game } = props;
  return (
    <li>
      <button
        type="button"
        class="quiet kept"
        aria-current={game.id === gameId.value}
        onClick={() => openKept(game.id)}
      >
        <bdi>{nameOf(game)}</bdi>
        <span class="muted small">{factsOf(game, props.isReviewed)}</span>
      </button>
      {props.children}
    </li>
  );
}

/** For the welcome page. */
export function RecentGames() {
  const listing = useListing().value;
  if (!listing?.games.length) return null;
  return (
    <section class="card recent" aria-label={text.menu.library}>
      <header>
        <strong>{text.menu.library}</strong>
        <button type="button" class="link" onClick={showLibrary}>
          {words.showAll(listing.games.length)}
        </button>
      </header>
      <ul class="shelf">
        {listing.games.slice(0, RECENT_GAMES).map((game) => (
          <Row key={game.id} game={game} isReviewed={listing.reviewed.has(game.id)} />
        ))}
      </ul>
    </section>
  );
}
