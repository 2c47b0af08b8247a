/**
 * A game and a move in an address's fragment, which browsers send to no server: `#game=1.eJx…&node=80`.
 *
 * After the version comes the SGF in UTF-8, packed as zlib, whose checksum shows up damage, and written in base64url.
 */

import { writeSgf } from "./sgf";
import { addNode, type GameNode, pathTo, walk } from "./tree";

const VERSION = "1";
/** Chromium takes no longer address. */
export const MAX_LINK_LENGTH = 2_000_000;
const MAX_SGF_BYTES = 32 * 2 ** 20;
const PLAY = ["B", "W", "AB", "AW", "AE", "PL"];
const INFO = ["GM", "FF", "SZ", "RU", "KM", "HA", "PB", "PW", "BR", "WR", "RE", "DT", "GN"];

export interface Shared {
  /** It is anybody's text, so it must go through the record reader like a file. */
  readonly sgf: string;
  /** Counted in the order of the SGF. On a main line of moves alone, it is the move's number. */
  readonly node: number;
}

/** A link that cannot be made or read. */
export class LinkError extends Error {
  override readonly name = "LinkError";

  constructor(readonly reason: "damaged" | "newer" | "large") {
    super(`The game in the link cannot be read: it is ${reason === "large" ? "too large" : reason}.`);
  }
}

/** A game as the fragment of an address, with its "#". */
export async function toFragment({ sgf, node }: Shared): Promise<string> {
  const packed = new Blob([sgf]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // The number comes last, because programs that find links in text would drop a final "-" or "_".
  return `#game=${VERSION}.${data}&node=${node}`;
}

/** The line through a node, with the game's information, but without comments, marks and variations. */
export function movesAlone(node: GameNode): Shared {
  let copy: GameNode | null = null;
  for (const { data, parent } of pathTo(walk(node, Infinity))) {
    const kept = Object.entries(data).filter(([name]) => PLAY.includes(name) || (!parent && INFO.includes(name)));
    copy = addNode(copy, Object.fromEntries(kept));
  }
  return { sgf: writeSgf(walk(copy as GameNode, -Infinity)), node: pathTo(node).length - 1 };
}

/** Whether an address has a game in its fragment. */
export function holdsGame(address: string): boolean {
  return /^\s*https?:[^#\s]*#(?:[^#]*&)?game=/.test(address);
}

/** Takes a whole address or its fragment, also with line breaks in it or punctuation after it. Throws `LinkError`. */
export async function fromFragment(address: string): Promise<Shared> {
  const fields = new URLSearchParams(address.slice(address.indexOf("#") + 1));
  const [, version, data = ""] = /^(\d+)\.([\w-]*)/.exec(fields.get("game")?.replace(/\s/g, "") ?? "") ?? [];
  if (version !== VERSION) throw new LinkError(Number(version) > Number(VERSION) ? "newer" : "damaged");
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    return { sgf: await unpack(bytes), node: Math.max(Number.parseInt(fields.get("node") ?? "", 10) || 0, 0) };
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let length = 0;
  let failure: unknown;
  const limit = new TransformStream({
    transform(chunk: Uint8Array, output) {
      length += chunk.length;
      if (length > MAX_SGF_BYTES) failure = new LinkError("large");
      if (failure) output.error(failure);
      else output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(unpacked).text().catch((error) => Promise.reject(failure ?? error));
}
