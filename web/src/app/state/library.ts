/** This tab's view of the saved games, and what it hears of them from other tabs. */

import { signal } from "@preact/signals";
import type { Trouble } from "../storage/database";
import { Library } from "../storage/library";

/** Why games are held only in this tab's memory. */
export const storageTrouble = signal<Trouble | undefined>(undefined);
export const unsavedGames = signal(0);
/** Counts the changes to the library, from any tab. */
export const libraryRevision = signal(0);
/** The latest news of a game. Each is a new object, so that the same news twice is a change. */
export const changedElsewhere = signal<{ id: string } | undefined>(undefined);
export const forked = signal<{ id: string; newId: string } | undefined>(undefined);

/** An import writes many games in a row, and whoever lists them would read them all after each. */
const QUIET_MILLISECONDS = 500;
let isNoting = false;

function noteChange(): void {
  if (isNoting) return;
  isNoting = true;
  setTimeout(() => {
    isNoting = false;
    libraryRevision.value++;
  }, QUIET_MILLISECONDS);
}

const otherTabs = new BroadcastChannel("pyengine-library-1");
otherTabs.onmessage = ({ data }) => {
  changedElsewhere.value = { id: data };
  noteChange();
};

export const library: Library = new Library({
  settled(trouble) {
    storageTrouble.value = trouble;
    unsavedGames.value = library.unsaved.length;
  },
  written(id) {
    otherTabs.postMessage(id);
    noteChange();
  },
  outdated(id) {
    changedElsewhere.value = { id };
  },
  forked(id, newId) {
    forked.value = { id, newId };
  },
});
