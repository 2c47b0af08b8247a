/** embed.html: one board that fills a frame, with the fields of the address as its attributes. */

import "./iframe.css";
import { holdsGame } from "../../record/link";
import { ATTRIBUTES } from "../settings";

/** Whoever wrote the address must not choose where a link on our page leads. */
const isAllowed = (name: string, value: string) => ATTRIBUTES.includes(name) && (name !== "app" || value === "none");

function show(): void {
  const [query, fragment] = [new URLSearchParams(location.search), new URLSearchParams(location.hash.slice(1))];
  const isShared = holdsGame(location.href);
  const board = document.createElement("go-board");
  const ignored = [];
  // A share link's own fields are for the board to read, from `src`.
  for (const [name, value] of [...query, ...fragment].filter(([name]) => !isShared || !/^(game|node)$/.test(name))) {
    if (isAllowed(name, value)) board.setAttribute(name, value);
    else ignored.push(`"${name}"`);
  }
  if (isShared) board.setAttribute("src", location.href);
  document.body.replaceChildren(board);
  if (ignored.length === 0) return;
  const note = document.body.appendChild(document.createElement("p"));
  note.role = "alert";
  note.textContent = `Ignored in this frame's address: ${ignored.join(", ")}.`;
}

addEventListener("hashchange", show);
show();
