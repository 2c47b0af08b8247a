/** The open game: its tree, where in it the user is, its edits, and what is saved with it. keeping.ts does the saving. */

import { batch, computed, signal } from "@preact/signals";
import { describeNode } from "../../common/describing";
import { addChild, endLineAt, isEndMark } from "../../record/edits";
import { Game } from "../../record/game";
import { type Edit, History } from "../../record/history";
import type { Place } from "../../record/points";
import { writeSgf } from "../../record/sgf";
import { type GameNode, nodeAtIndex, pathTo, walk } from "../../record/tree";
import { type KeptGame, newId } from "../storage/formats";
import { text } from "../text";
import { library } from "./library";

export interface Entry {
  readonly game: Game;
  readonly warnings: readonly string[];
  /** In the library. */
  readonly id?: string;
}

/** The games of the open file. There are none on the welcome page. */
export const entries = signal<readonly Entry[]>([]);
export const entryIndex = signal(0);
export const fileName = signal("");
/** Changes when another game is opened, and not with edits. */
export const opened = signal(0);
/** Undefined for a moment after a file is opened, while the library is asked for its review: wait for it to start one. */
export const gameId = computed(() => entries.value[entryIndex.value]?.id);

const blank = Game.empty(19);
/** It is replaced when an edit changes the position at a node that was there before, so old analysis lapses with it. */
export const game = computed(() => entries.value[entryIndex.value]?.game ?? blank);
export const node = signal(blank.root);
/** Counts edits. Nodes are changed in place, so whatever shows their properties or children must read this. */
export const revision = signal(0);

/** The findings of `engine.review`. They and the drill are set aside if an edit changes the moves that they are about. */
export const review = signal<unknown>(undefined);
export const drill = signal<unknown>(undefined);
/** The state of a game against the engine. All three are JSON, and are saved whenever they get a new value. */
export const match = signal<unknown>(undefined);

function afterEdits<T>(compute: () => T) {
  return computed(() => {
    revision.value;
    return compute();
  });
}

export const position = computed(() => game.value.positionAt(node.value));
/** The properties of the current node, and of the root. */
export const nodeData = afterEdits(() => node.value.data);
export const rootData = afterEdits(() => game.value.root.data);
const lineEnd = afterEdits(() => walk(node.value, Infinity));
/** From the root through the current node to the end of its branch. Stepping along it does not change it. */
export const line = computed(() => pathTo(lineEnd.value));
const mainEnd = afterEdits(() => walk(game.value.root, Infinity));
export const mainLine = computed(() => pathTo(mainEnd.value));
export const sgf = afterEdits(() => writeSgf(game.value.root));

/** All that a review depends on. Comments, marks and variations leave it as it is; a move at the end lengthens it. */
export const mainLineKey = afterEdits(() => {
  const plays = mainLine.value.map(({ data: { B, W, AB, AW, AE, PL } }) => JSON.stringify({ B, W, AB, AW, AE, PL }));
  const { RU, KM, HA } = rootData.value;
  return `${JSON.stringify({ RU, KM, HA })}\n${plays.join()}`;
});

/** The current position in words. */
export const positionText = computed(() => {
  position.value; // an edit changes it and leaves the node the same object
  return describeNode(game.value, node.value, text);
});

export function titleOf(titled: Game): string {
  return (
    titled.info("GN") || text.game.versus(titled.info("PB") || text.players.B, titled.info("PW") || text.players.W)
  );
}

let history = new History();
/** The main line before the latest edit, and earlier findings by theirs, which an undo brings back. */
let reviewedKey = "";
const setAside = new Map<string, { review: unknown; drill: unknown }>();

export const canUndo = afterEdits(() => history.canUndo);
export const canRedo = afterEdits(() => history.canRedo);

/** Opens the first game of a file. */
export function showEntries(all: readonly Entry[], name: string): void {
  showFrom(all, 0, name);
}

export function showEntry(index: number): void {
  showFrom(entries.value, index, fileName.value);
}

/** It shows at once. If the library has the very same record, its id, review and drill follow a moment later. */
async function showFrom(all: readonly Entry[], index: number, name: string): Promise<void> {
  const entry = all[index];
  if (!entry) return;
  show(all.with(index, { ...entry, id: undefined }), index, name);
  const shown = opened.value;
  const kept = await library.find(sgf.value);
  if (shown !== opened.value || gameId.value) return;
  batch(() => {
    changeEntry({ id: kept?.id ?? newId() });
    if (kept) takeOver(kept);
  });
}

function takeOver(kept: KeptGame | undefined): void {
  if (kept) library.track(kept);
  review.value = kept?.review;
  drill.value = kept?.drill;
  match.value = kept?.match;
}

/** Opens a game of the library where it was left. False if its record is damaged. */
export function showKept(kept: KeptGame): boolean {
  const parsed = Game.parse(kept.sgf);
  if (!parsed) return false;
  batch(() => {
    show([{ game: parsed, warnings: kept.warnings, id: kept.id }], 0, kept.name, kept);
    node.value = nodeAtIndex(parsed.root, kept.cursor);
  });
  return true;
}

/** Opens a game that is new, whatever the library holds. */
export function showNew(fresh: Game): void {
  show([{ game: fresh, warnings: [], id: newId() }], 0, "");
}

/** For a mode that needs a board, and is entered with no game open. */
export function ensureGame(): void {
  if (entries.value.length === 0) showNew(Game.empty(19));
}

/** Back to the welcome page. */
export function closeGame(): void {
  show([], 0, "");
}

function show(all: readonly Entry[], index: number, name: string, kept?: KeptGame): void {
  history = new History();
  setAside.clear();
  batch(() => {
    entries.value = all;
    entryIndex.value = index;
    fileName.value = name;
    node.value = game.value.root;
    takeOver(kept);
    revision.value++;
    opened.value++;
    reviewedKey = mainLineKey.value;
  });
}

export function changeEntry(changes: Partial<Entry>): void {
  entries.value = entries.value.map((entry, index) => (index === entryIndex.value ? { ...entry, ...changes } : entry));
}

export function goTo(target: GameNode | undefined): void {
  if (target) node.value = target;
}

export function step(steps: number): void {
  goTo(walk(node.value, steps));
}

/** Performs an edit from record/edits.ts, and goes to its cursor. */
export function edit(change: Edit | undefined): void {
  if (change) history.apply(change, node.value);
  follow(change);
}

export function undo(): void {
  follow(history.undo());
}

export function redo(): void {
  follow(history.redo());
}

function follow(performed: Edit | undefined): void {
  if (!performed) return;
  batch(() => {
    const { root } = game.value;
    if (!gameId.value) changeEntry({ id: newId() });
    if (performed.shifts) changeEntry({ game: new Game(root) });
    node.value = performed.cursor;
    revision.value++;
    matchFindingsToLine();
  });
}

function matchFindingsToLine(): void {
  const key = mainLineKey.value;
  if (key === reviewedKey) return;
  const back = setAside.get(key);
  setAside.delete(key);
  if (review.value ?? drill.value) setAside.set(reviewedKey, { review: review.value, drill: drill.value });
  if (back || !key.startsWith(reviewedKey)) {
    review.value = back?.review;
    if (playsIn(key) !== playsIn(reviewedKey)) drill.value = back?.drill;
  }
  reviewedKey = key;
}

/** A main line's key without its rules and komi. */
function playsIn(key: string): string {
  return key.slice(key.lastIndexOf("\n"));
}

/** Goes to the move, which is added as a variation if the record lacks it. The caller has checked that it is legal. */
export function playMove(place: Place): void {
  const known = game.value.childAt(node.value, place);
  if (known) goTo(known);
  else edit(addChild(node.value, game.value.moveData(node.value, place)));
}

/** The same for a move that is only a question. It does not lengthen a game that is over, or one against the engine. */
export function playTry(place: Place): void {
  if (node.value === mainEnd.value && (game.value.info("RE") || match.value)) {
    if (isEndMark(node.value)) step(-1);
    else edit({ ...endLineAt(node.value), cursor: node.value });
  }
  playMove(place);
}
