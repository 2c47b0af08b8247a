import "./library.css";
import type { ComponentChildren } from "preact";
import { isoDate } from "../../common/format";
import { showLibrary } from "../frame/dialogs";
import { gameId, titleOf } from "../state/study";
import type { KeptGame } from "../storage/formats";
import { text } from "../text";
import { openKept, summaryOf, useListing } from "./shelf";
import { words } from "./text";

const RECENT_GAMES = 3;

export function nameOf(game: KeptGame): string {
  const { head } = summaryOf(game);
  const isNamed = ["GN", "PB", "PW"].some((property) => head?.info(property));
  return head && (isNamed || !game.name) ? titleOf(head) : game.name || words.damaged;
}

export function Row(props: { game: KeptGame; isReviewed: boolean; children?: ComponentChildren }) {
  const { game } = props;
  const { head, moves } = summaryOf(game);
  const facts = [
    head && `${head.size.width}×${head.size.height}`,
    head ? words.moves(moves) : words.damaged,
    head?.info("RE") || (game.match && words.inPlay),
    head?.info("DT") || isoDate(new Date(game.updated)),
    props.isReviewed && words.reviewed,
  ];
  return (
    <li>
      <button
        type="button"
        class="quiet kept"
        aria-current={game.id === gameId.value}
        onClick={() => openKept(game.id)}
      >
        <bdi>{nameOf(game)}</bdi>
        <span class="muted small">{facts.filter(Boolean).join(" · ")}</span>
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
