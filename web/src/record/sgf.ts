/**
 * Well-formed SGF to trees and back.
 *
 * Sabaki's own parser and writer recurse, and overflow the stack on a game of 5,000 moves. Its parser also forgives
 * damage that we must notice.
 */

import { escapeString, unescapeString } from "@sabaki/sgf/src/helper.js";
import { addNode, type GameNode } from "./tree";

/** The kinds of token that may follow each kind. "P" is a property's name; "" is the start of the text. */
const FOLLOWERS: Record<string, string> = { "": "(", "(": ";", ";": ";()P", P: "[", "[": ";()P[", ")": "()" };

/** Many programs write such a property's name again for each value. */
const LISTS = ["AB", "AW", "AE", "CR", "LB", "MA", "SQ", "TB", "TR", "TW"];

/** The root of each game, or null unless the whole text is well-formed. */
export function parseSgf(text: string): GameNode[] | null {
  const token = /\s*([;()[]|[A-Z]+|$)/y;
  const roots: GameNode[] = [];
  const forks: (GameNode | null)[] = [];
  let node: GameNode | null = null;
  let values: string[] = [];
  let previous = "";
  for (;;) {
    const word = token.exec(text)?.[1];
    if (word === "") return previous === ")" && forks.length === 0 ? roots : null;
    if (word === undefined) return null;
    const kind = ";()[".includes(word) ? word : "P";
    if (!FOLLOWERS[previous]?.includes(kind)) return null;
    previous = kind;
    if (kind === "(") {
      forks.push(node);
    } else if (kind === ")") {
      if (forks.length === 0) return null;
      node = forks.pop() ?? null;
    } else if (kind === ";") {
      node = addNode(node);
      if (!node.parent) roots.push(node);
    } else if (kind === "P") {
      if (!node || (word in node.data && !LISTS.includes(word))) return null;
      values = node.data[word] ?? [];
      node.data[word] = values;
    } else {
      const end = valueEnd(text, token.lastIndex);
      if (end >= text.length) return null;
      values.push(unescapeString(text.slice(token.lastIndex, end)));
      token.lastIndex = end + 1;
    }
  }
}

function valueEnd(text: string, start: number): number {
  let end = start;
  while (end < text.length && text[end] !== "]") end += text[end] === "\\" ? 2 : 1;
  return end;
}

/** One game, labelled as UTF-8, which is how a browser saves text. */
export function writeSgf(root: GameNode): string {
  const parts: string[] = [];
  const pending: (GameNode | string)[] = [")\n", { ...root, data: { ...root.data, CA: ["UTF-8"] } }, "("];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === "string") {
      parts.push(next);
      continue;
    }
    parts.push(";");
    for (const [name, values] of Object.entries(next.data))
      parts.push(`${name}[${values.map(escapeString).join("][")}]`);
    if (next.children.length === 1) pending.push(...next.children);
    else for (const child of [...next.children].reverse()) pending.push(")", child, "\n(");
  }
  return parts.join("");
}
