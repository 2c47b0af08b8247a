/** The dialog that lists the saved games, to open, delete, export or import them. */

import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../common/Icon";
import { Dialog } from "../controls/Dialog";
import { FileButton } from "../controls/FileButton";
import { Notice } from "../controls/Notice";
import { library, refreshLibrary } from "../state/library";
import { changeSettings } from "../state/settings";
import { closeGame, gameId } from "../state/study";
import { showMode } from "../state/view";
import type { KeptGame } from "../storage/formats";
import { text } from "../text";
import { StorageNotice } from "./KeepingNotices";
import { Row } from "./Row";
import { nameOf, search, useListing } from "./shelf";
import { words } from "./text";
import { exportLibrary, importLibrary, type Outcome } from "./transfer";

const PAGE = 50;

/** What came of each file of the last import. */
const outcomes = signal<readonly Outcome[]>([]);
/** Since the dialog was opened. */
const deleted = signal<readonly KeptGame[]>([]);

/** Imports exports of the library. */
export async function importFiles(files: readonly File[]): Promise<void> {
  outcomes.value = [{ kind: "info", message: words.importing }];
  const all = [];
  for (const file of files) all.push(await importLibrary(file));
  outcomes.value = all;
}

function takeSettings(outcome: Outcome): void {
  changeSettings(outcome.settings ?? {});
  outcomes.value = outcomes.value.map((each) => (each === outcome ? { ...each, settings: undefined } : each));
}

async function remove(game: KeptGame): Promise<void> {
  const whole = (await library.get(game.id).catch(() => undefined)) ?? game;
  if (deleted.value.some(({ id }) => id === game.id)) return;
  deleted.value = [...deleted.value, whole];
  if (game.id === gameId.value) {
    closeGame();
    showMode("review");
  }
  await library.remove(game.id);
  refreshLibrary();
}

async function restore(): Promise<void> {
  for (const game of deleted.value) library.put(game);
  deleted.value = [];
  await library.flush();
  refreshLibrary();
}

/** A deleted row's place is taken by another, which the second click of a double click would hit. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

export default function LibraryDialog() {
  const listing = useListing().value;
  const query = useSignal("");
  const most = useSignal(PAGE);
  useEffect(
    () => () => {
      [outcomes.value, deleted.value] = [[], []];
    },
    [],
  );
  const found = listing ? search(listing, query.value) : [];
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
      {outcomes.value.map((outcome, index) => (
        <Notice key={index} kind={outcome.kind}>
          {outcome.message}
          {outcome.settings && (
            <button type="button" class="link" onClick={() => takeSettings(outcome)}>
              {words.takeSettings}
            </button>
          )}
        </Notice>
      ))}
      <div class="library" onClickCapture={ignoreRepeat}>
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
      <div class="stack" onClickCapture={ignoreRepeat}>
        {deleted.value.length > 0 && (
          <Notice kind="info">
            {words.deleted(deleted.value.map(nameOf).join(", "))}
            <button type="button" class="link" onClick={restore}>
              {words.undo}
            </button>
          </Notice>
        )}
        <div class="actions fill">
          <button type="button" onClick={exportLibrary}>
            {words.export}
          </button>
          <FileButton label={words.import} onFile={(file) => importFiles([file])} />
        </div>
      </div>
      <p class="muted small">{words.onlyHere}</p>
    </Dialog>
  );
}
