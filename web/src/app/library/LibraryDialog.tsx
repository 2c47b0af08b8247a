import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../common/Icon";
import { Dialog } from "../controls/Dialog";
import { FileButton } from "../controls/FileButton";
import { Notice } from "../controls/Notice";
import { library, libraryRevision } from "../state/library";
import { closeGame, gameId } from "../state/study";
import { showMode } from "../state/view";
import type { KeptGame } from "../storage/formats";
import { text } from "../text";
import { StorageNotice } from "./KeepingNotices";
import { nameOf, Row } from "./Rows";
import { search, useListing } from "./shelf";
import { words } from "./text";
import { exportLibrary, importLibrary } from "./transfer";

const PAGE = 50;

/** What came of the last import or deletion. */
const outcome = signal<{ kind: "info" | "warning" | "error"; message: string; deleted?: KeptGame } | undefined>();

export async function importFile(file: File): Promise<void> {
  outcome.value = { kind: "info", message: words.importing };
  outcome.value = await importLibrary(file);
}

async function remove(game: KeptGame): Promise<void> {
  const deleted = (await library.get(game.id).catch(() => undefined)) ?? game;
  if (game.id === gameId.value) {
    closeGame();
    showMode("review");
  }
  await library.remove(game.id);
  libraryRevision.value++;
  outcome.value = { kind: "info", message: words.deleted(nameOf(game)), deleted };
}

async function restore(game: KeptGame): Promise<void> {
  outcome.value = undefined;
  library.put(game);
  await library.flush();
  libraryRevision.value++;
}

export default function LibraryDialog() {
  const listing = useListing().value;
  const query = useSignal("");
  const most = useSignal(PAGE);
  useEffect(
    () => () => {
      outcome.value = undefined;
    },
    [],
  );
  const found = search(listing?.games ?? [], query.value);
  const { kind, message, deleted } = outcome.value ?? {};
  return (
    <Dialog heading={text.menu.library}>
      <input
        type="search"
        aria-label={words.search}
        placeholder={words.search}
        onInput={(event) => {
          query.value = event.currentTarget.value;
        }}
      />
      <StorageNotice />
      {!!listing?.newer && <Notice kind="warning">{words.newerGames(listing.newer)}</Notice>}
      {kind && (
        <Notice kind={kind}>
          {message}
          {deleted && (
            <button type="button" class="link" onClick={() => restore(deleted)}>
              {words.undo}
            </button>
          )}
        </Notice>
      )}
      <div class="library">
        <ul class="shelf">
          {found.slice(0, most.value).map((game) => (
            <Row key={game.id} game={game} isReviewed={!!listing?.reviewed.has(game.id)}>
              <IconButton icon="delete" label={words.delete(nameOf(game))} onClick={() => remove(game)} />
            </Row>
          ))}
        </ul>
        {found.length > most.value && (
          <button
            type="button"
            onClick={() => {
              most.value += PAGE;
            }}
          >
            {words.more}
          </button>
        )}
        <p class="muted" role="status">
          {listing && found.length === 0 && (listing.games.length ? words.noMatch : words.empty)}
        </p>
      </div>
      <div class="actions fill">
        <button type="button" onClick={exportLibrary}>
          {words.export}
        </button>
        <FileButton label={words.import} onFile={importFile} />
      </div>
      <p class="muted small">{words.onlyHere}</p>
    </Dialog>
  );
}
