/** The page's IndexedDB database. */

import { type IDBPDatabase, openDB } from "idb";
import { NewerVersion, VERSION } from "./formats";

const NAME = "pyengine";
/** Some browsers neither open nor refuse. */
const OPEN_MILLISECONDS = 10_000;

/** Why something was not stored. */
export type Trouble = "full" | "refused" | "newer";

let opening: Promise<IDBPDatabase> | undefined;

/** The page's IndexedDB database, opened on first use. */
export async function database(): Promise<IDBPDatabase> {
  opening ??= open();
  return opening;
}

/** Drops the connection after a failure, so that the next use tries afresh. */
export function reconnect(): void {
  opening?.then((connection) => connection.close()).catch(() => {});
  opening = undefined;
}

function open(): Promise<IDBPDatabase> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The browser's storage does not answer.")), OPEN_MILLISECONDS);
    openDB(NAME, VERSION, {
      upgrade(fresh) {
        fresh.createObjectStore("games", { keyPath: "id" }).createIndex("length", "sgf.length");
        // Findings are large and change apart from their game, so a list of games does not read them.
        fresh.createObjectStore("reviews", { keyPath: "id" });
        fresh.createObjectStore("networks", { keyPath: "name" });
      },
      blocking: reconnect, // a newer page, in another tab, is waiting to upgrade it
      terminated: reconnect,
    })
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** The kind of a storage's error. */
export function troubleOf(error: unknown): Trouble {
  const name = error instanceof Error ? error.name : "";
  if (error instanceof NewerVersion || name === "VersionError") return "newer";
  return name === "QuotaExceededError" ? "full" : "refused";
}
