/** Exporting and importing everything. */

import { isoDate, megabytes } from "../../common/format";
import { saveFile } from "../state/files";
import { changedElsewhere, library, libraryRevision } from "../state/library";
import { changeSettings, settings } from "../state/settings";
import { gameId } from "../state/study";
import { addToLibrary, MAX_ARCHIVE_BYTES, readArchive, writeArchive } from "../storage/archive";
import { NewerVersion } from "../storage/formats";
import { readSettings } from "../storage/settings";
import { words } from "./text";

export async function exportLibrary(): Promise<void> {
  saveFile(await writeArchive(library, settings.value), `pyengine-library-${isoDate(new Date())}.json`);
}

/** Returns what to tell the user. */
export async function importLibrary(file: File): Promise<{ kind: "info" | "warning" | "error"; message: string }> {
  const refusal = (message: string) => ({ kind: "error", message: words.importFailed(file.name, message) }) as const;
  if (file.size > MAX_ARCHIVE_BYTES) return refusal(words.tooLarge(megabytes(MAX_ARCHIVE_BYTES)));
  try {
    const archive = readArchive(await file.text());
    if (!archive) return refusal(words.notAnExport);
    const added = await addToLibrary(library, archive.games);
    if (gameId.value) changedElsewhere.value = { id: gameId.value }; // it may have gained a review or a drill
    // The network, the device and the cores suit the machine that they were chosen on.
    const { theme, palette, language, layers } = readSettings(archive.settings ?? settings.value);
    changeSettings({ theme, palette, language, layers });
    libraryRevision.value++;
    const message = words.imported(added, archive.games.length - added, archive.damaged);
    return { kind: archive.damaged ? "warning" : "info", message };
  } catch (error) {
    return refusal(error instanceof NewerVersion ? words.newerExport : words.notAnExport);
  }
}
