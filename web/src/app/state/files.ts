/** Records in and out. What is open stays open until another record has been read in full. */

import { batch, signal } from "@preact/signals";
import { readRecord } from "../../engine";
import { describe } from "../../engine/errors";
import { MAX_CLEAN_BYTES, readClean } from "../../record/clean";
import { Game } from "../../record/game";
import { parseSgf, writeSgf } from "../../record/sgf";
import { fetchRecord, isLink } from "../opening/link";
import sampleSgf from "../sample.sgf?raw";
import { text } from "../text";
import { problem, say } from "./notices";
import { type Entry, fileName, game, showEntries } from "./study";
import { showMode } from "./view";

/** The name of the record that is being read. */
export const reading = signal<string | undefined>(undefined);

let latestRequest = 0;

export function pickRecord(): void {
  document.querySelector<HTMLInputElement>("#record-file")?.click();
}

/** From a file, a record's text, or a link. */
export async function openRecord(source: File | string): Promise<void> {
  const linked = typeof source === "string" && isLink(source);
  const name = typeof source !== "string" ? source.name : linked ? source : text.file.pasted;
  const request = ++latestRequest;
  reading.value = name;
  problem.value = undefined;
  try {
    const record = linked ? await fetchRecord(source) : source;
    const opened = await read(record);
    if (request === latestRequest) show(opened, typeof record === "string" ? "" : record.name);
  } catch (error) {
    if (request !== latestRequest) return;
    reading.value = undefined;
    problem.value = { message: text.file.failed(name, describe(error)), retry: () => openRecord(source) };
  }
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

function show(opened: Entry[], name: string): void {
  // A slow read that is still under way must not replace what was chosen after it.
  latestRequest++;
  reading.value = undefined;
  problem.value = undefined;
  batch(() => {
    showEntries(opened, name);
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
  const root = parseSgf(sgf)?.[0];
  if (!root) throw new Error(text.file.unreadable);
  return new Game(root);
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

export function downloadSgf(): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([currentSgf()], { type: "application/x-go-sgf" }));
  link.download = `${fileName.value.replace(/\.\w+$/, "") || text.file.defaultName}.sgf`;
  link.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
