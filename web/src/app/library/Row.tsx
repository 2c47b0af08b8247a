/** One saved game in a list. */

import "./library.css";
import type { ComponentChildren } from "preact";
import { gameId } from "../state/study";
import type { KeptGame } from "../storage/formats";
import { factsOf, nameOf, openKept } from "./shelf";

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
