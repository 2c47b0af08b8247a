/** The HTML that shows a position on another site. */

import { SITE_ROOT } from "../../engine/site";
import type { Game } from "../../record/game";
import { type Shared, toFragment } from "../../record/link";
import { playAt } from "../../record/position";
import { branchPoint, type GameNode } from "../../record/tree";

export interface Embedding extends Shared {
  /** Set if the node is a move of the main line, which is easier to read and to change than `node`. */
  readonly move: number | undefined;
  /** The element's, apart from the position. */
  readonly attributes: Readonly<Record<string, string>>;
}

const FALLBACK =
  "A Go board is loading. If it stays away, embed.js is missing, blocked, or lacks the CORS header Access-Control-Allow-Origin.";

/** A node's move number, or undefined if it is in a variation. */
export function moveOnMainLine(game: Game, node: GameNode): number | undefined {
  return branchPoint(node) === node && playAt(node, game.size) ? game.positionAt(node).moveNumber : undefined;
}

/** Also what a blog's Markdown or templates would act on: a line break, or braces. */
function escaped(text: string): string {
  return text.replace(/[&<>"{\r\n]/g, (char) => (char === "&" ? "&amp;" : `&#${char.charCodeAt(0)};`));
}

/** The record goes in an attribute, which a blog's editor leaves alone. The text shows only until the script runs. */
export function elementCode({ sgf, node, move, attributes }: Embedding): string {
  // A line break between nodes means nothing, and one inside a value must survive.
  const compact = sgf.replace(/(\[(?:[^\\\]]|\\.)*\])|\s+/gs, "$1");
  const all = { ...attributes, ...(move === undefined ? { node } : { move }), sgf: compact };
  const written = Object.entries(all).map(([name, value]) => ` ${name}="${escaped(String(value))}"`);
  return `<script type="module" src="${SITE_ROOT}embed.js"></script>\n<go-board${written.join("")}>${FALLBACK}</go-board>`;
}

/** The HTML that embeds a board in a frame. */
export async function iframeCode({ attributes, ...shared }: Embedding, title: string): Promise<string> {
  const query = String(new URLSearchParams(attributes));
  const address = `${SITE_ROOT}embed.html${query && `?${query}`}${await toFragment(shared)}`;
  const height = attributes.mode === "diagram" ? 480 : 680;
  return `<iframe src="${escaped(address)}" title="${escaped(title)}" width="480" height="${height}" loading="lazy" style="max-width: 100%; border: 0"></iframe>`;
}

/** No reader on another machine could fetch the script. */
export function isSitePrivate(): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(SITE_ROOT).hostname);
}
