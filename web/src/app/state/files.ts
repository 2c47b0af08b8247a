/** Records in and out. What is open stays open until another record has been read in full. */

import { batch, signal } from "@preact/signals";
import { fetchRecord, isLink } from "../../common/fetching";
import { readRecord } from "../../engine";
import { describe } from "../../engine/errors";
import { MAX_CLEAN_BYTES, readClean } from "../../record/clean";
import { Game } from "../../record/game";
import { fromFragment, holdsGame, LinkError } from "../../record/link";
import { writeSgf } from "../../record/sgf";
import { nodeAtIndex } from "../../record/tree";
import { words as keeping } from "../library/text";
import { words as opening } from "../opening/text";
import sampleSgf from "../sample.sgf?raw";
import { text } from "../text";
import { onDemand, problem, say } from "./notices";
import { type Entry, fileName, game, goTo, showEntries } from "./study";
import { showDialog, showMode } from "./view";

/** The name of the record that is being read. */
export const reading = signal<string | undefined>(undefined);

let latestRequest = 0;

export function pickRecord(): void {
  document.querySelector<HTMLInputElement>("#record-file")?.click();
}

/** From a file, a record's text, or a link. */
export async function openRecord(source: File | string): Promise<void> {
  if (typeof source !== "string" && /\.json$/i.test(source.name)) return importLibrary(source);
  const isShared = typeof source === "string" && holdsGame(source);
  const linked = !isShared && typeof source === "string" && isLink(source);
  const name =
    typeof source !== "string" ? source.name : linked ? source : isShared ? keeping.theLink : text.file.pasted;
  const request = ++latestRequest;
  reading.value = name;
  problem.value = undefined;
  try {
    const shared = isShared ? await fromFragment(source) : undefined;
    const record = linked ? await fetchRecord(source, opening.fetching) : (shared?.sgf ?? source);
    const opened = await read(record);
    if (request === latestRequest) show(opened, typeof record === "string" ? "" : record.name, shared?.node);
  } catch (error) {
    if (request !== latestRequest) return;
    reading.value = undefined;
    problem.value =
      error instanceof LinkError
        ? { message: keeping.badLink[error.reason] }
        : { message: text.file.failed(name, describe(error)), retry: () => openRecord(source) };
  }
}

async function importLibrary(file: File): Promise<void> {
  const library = await onDemand(import("../library/LibraryDialog"));
  showDialog(library?.default);
  await library?.importFile(file);
}

export const EMPTY_SIDES = [19, 13, 9];

export function openEmpty(side: number): void {
  show([{ game: Game.empty(side), warnings: [] }], "");
}

export function sampleGame(): Game {
  return gameFrom(sampleSgf);
}

export function openSample(): void {
  show([{ game: sampleGame(), warnings: [] }], "");
}

function show(opened: Entry[], name: string, cursor = 0): void {
  // A slow read that is still under way must not replace what was chosen after it.
  latestRequest++;
  reading.value = undefined;
  problem.value = undefined;
  batch(() => {
    showEntries(opened, name);
    goTo(nodeAtIndex(game.value.root, cursor));
    showMode(game.value.root.children.length ? "review" : "analyse");
  });
}

async function read(source: File | string): Promise<Entry[]> {
  const clean =
    typeof source === "string"
      ? readClean(source)
      : source.size <= MAX_CLEAN_BYTES && readClean(new Uint8Array(await source.arrayBuffer()));
  if (clean) return clean.map((game) => ({ game, warnings: [] }));
  const { games } = await readRecord(source);
  return games.map(({ sgf, warnings }) => ({ game: gameFrom(sgf), warnings }));
}

function gameFrom(sgf: string): Game {
  const parsed = Game.parse(sgf);
  if (!parsed) throw new Error(text.file.unreadable);
  return parsed;
}

export function currentSgf(): string {
  return writeSgf(game.value.root);
}

export async function copySgf(): Promise<void> {
  try {
    await navigator.clipboard.writeText(currentSgf());
    say(text.file.copied);
  } catch {
    say(text.file.copyFailed);
  }
}

export const SGF_TYPE = "application/x-go-sgf";

export function downloadName(ending: string): string {
  return (fileName.value.replace(/\.\w+$/, "") || text.file.defaultName) + ending;
}

export function downloadSgf(): void {
  saveFile(new Blob([currentSgf()], { type: SGF_TYPE }), downloadName(".sgf"));
}

export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
