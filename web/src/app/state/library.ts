/** This tab's view of the saved games, and what it hears of them from other tabs. */

import type { Trouble } from "../storage/database";
import { Library } from "../storage/library";
import { state } from "./state";

/** Why games are held only in this tab's memory. */
const [storageTrouble, setStorageTrouble] = state<Trouble | undefined>(undefined);
const [unsavedGames, setUnsavedGames] = state(0);
/** Counts the changes to the library, from any tab. */
const [libraryRevision, setLibraryRevision] = state(0);
/** The latest news of a game. Each is a new object, so that the same news twice is a change. */
const [changedElsewhere, setChangedElsewhere] = state<{ id: string } | undefined>(undefined);
const [forked, setForked] = state<{ id: string; newId: string } | undefined>(undefined);

export { changedElsewhere, forked, libraryRevision, storageTrouble, unsavedGames };

/** An import writes many games in a row, and whoever lists them would read them all after each. */
const QUIET_MILLISECONDS = 500;
let isNoting = false;

/** Has every list of games read the library again, at once. */
export function refreshLibrary(): void {
  setLibraryRevision(libraryRevision.peek() + 1);
}

function noteChange(): void {
  if (isNoting) return;
  isNoting = true;
  setTimeout(() => {
    isNoting = false;
    refreshLibrary();
  }, QUIET_MILLISECONDS);
}

const otherTabs = new BroadcastChannel("pyengine-library-1");
otherTabs.onmessage = ({ data }) => {
  setChangedElsewhere({ id: data });
  noteChange();
};

export const library: Library = new Library({
  settled(trouble) {
    setStorageTrouble(trouble);
    setUnsavedGames(library.unsaved.length);
  },
  written(id) {
    otherTabs.postMessage(id);
    noteChange();
  },
  outdated(id) {
    setChangedElsewhere({ id });
  },
  forked(id, newId) {
    setForked({ id, newId });
  },
});
