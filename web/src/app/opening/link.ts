/** Records that are given by their address. */

import { megabytes } from "../text/format";
import { words } from "./text";

/** The record reader's limit. */
const MAX_BYTES = 32e6;
const PATIENCE_MILLISECONDS = 60_000;

export function isLink(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text);
}

/** The file behind a page that people are likely to copy the address of. */
export function recordAddress(link: string): URL {
  const url = new URL(link);
  const game = url.hostname === "online-go.com" && /^\/game\/(?:view\/)?(\d+)/.exec(url.pathname)?.[1];
  return game ? new URL(`/api/v1/games/${game}/sgf`, url) : url;
}

export async function fetchRecord(link: string): Promise<File> {
  const url = recordAddress(link);
  const refused = () => Promise.reject(new Error(words.linkRefused));
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal }).catch(refused);
  if (!response.ok) throw new Error(words.linkStatus(response.status));
  const reader = response.body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let bytes = 0; ; ) {
    const part = (await reader?.read().catch(refused))?.value;
    if (!part) return new File(parts, url.pathname.split("/").at(-1) ?? "");
    parts.push(part);
    bytes += part.length;
    if (bytes <= MAX_BYTES) continue;
    reader?.cancel();
    throw new Error(words.linkTooLarge(megabytes(MAX_BYTES)));
  }
}
