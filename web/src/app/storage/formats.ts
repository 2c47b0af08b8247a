/** What is stored. Every format has a version, and data of a newer version is never changed. docs/storage.md has them. */

export const VERSION = 1;

/** What has been made of a main line. Both are JSON. */
export interface Work {
  readonly review?: unknown;
  readonly drill?: unknown;
}

/** The work on a main line that the game no longer has. */
export interface SetAside extends Work {
  readonly line: string;
}

/** A game with all that the user has done with it. */
export interface KeptGame extends Work {
  readonly id: string;
  /** The file that it came from, or "". */
  readonly name: string;
  readonly sgf: string;
  /** The record as it was opened, once it differs. */
  readonly origin?: string | undefined;
  readonly warnings: readonly string[];
  /** The node that is shown, counted in the order of the SGF. */
  readonly cursor: number;
  /** Milliseconds since 1970. */
  readonly updated: number;
  /** JSON that the storage does not look into. */
  readonly match?: unknown;
  readonly aside?: readonly SetAside[] | undefined;
}

/** The error for data that a later release wrote. */
export class NewerVersion extends Error {
  override readonly name = "NewerVersion";
}

/** Whether a value is an object, and no array. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a later release wrote this. */
export function isNewer(stored: unknown): boolean {
  return isObject(stored) && typeof stored.version === "number" && stored.version > VERSION;
}

/** Reads a stored game. Undefined if it is damaged or newer. Only the id and the SGF are needed. */
export function readGame(stored: unknown): KeptGame | undefined {
  if (!isObject(stored) || stored.version !== VERSION) return undefined;
  const { id, name, sgf, origin, warnings, cursor, updated, review, drill, match, aside } = stored;
  if (typeof id !== "string" || !id || typeof sgf !== "string") return undefined;
  return {
    id,
    name: typeof name === "string" ? name : "",
    sgf,
    origin: typeof origin === "string" ? origin : undefined,
    warnings: Array.isArray(warnings) ? warnings.map(String) : [],
    cursor: Number.isInteger(cursor) ? Number(cursor) : 0,
    updated: Number.isInteger(updated) && Math.abs(Number(updated)) < 8e15 ? Number(updated) : 0,
    review,
    drill,
    match,
    aside: Array.isArray(aside) ? aside.filter((each) => typeof each?.line === "string") : undefined,
  };
}

/** The game without what is large and can be made again, for a storage that has no room for all of it. */
export function withoutFindings(game: KeptGame): KeptGame {
  return { ...game, review: undefined, aside: game.aside?.map(({ line, drill }) => ({ line, drill })) };
}

/** A random id for a game. `crypto.randomUUID` is missing on plain http. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
