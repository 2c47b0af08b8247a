/** The open game: its tree, where in it the user is, its edits, and what is saved with it. keeping.ts does the saving. */

import { batch, computed, signal } from "@preact/signals";
import { describeNode } from "../../common/describing";
import { addChild, endLineAt, isEndMark } from "../../record/edits";
import { Game } from "../../record/game";
import { type Edit, History } from "../../record/history";
import type { Place } from "../../record/points";
import { writeSgf } from "../../record/sgf";
import { type GameNode, nodeAtIndex, pathTo, sameNodeIn, walk } from "../../record/tree";
import { changeLine, lineKey, lineKeyOf } from "../storage/aside";
import { type KeptGame, newId, type SetAside } from "../storage/formats";
import { text } from "../text";
import { library } from "./library";
import { state } from "./state";

export interface Entry {
  readonly game: Game;
  readonly warnings: readonly string[];
  /** In the library. */
  readonly id?: string | undefined;
  /** Of the file that it came from. */
  readonly name?: string;
  /** Its SGF as it was opened, by which the library knows it again. A game that began in the page has none. */
  readonly origin?: string | undefined;
  /** While the file is at hand, it can be read in another encoding. */
  readonly file?: File | undefined;
  /** The SGF that the file gave in the encoding last used. */
  readonly asRead?: string;
  readonly guessedEncoding?: string | null;
}

/** The games that were opened together. There are none on the welcome page. */
const [entries, setEntries] = state<readonly Entry[]>([]);
const [entryIndex, setEntryIndex] = state(0);
export const entry = computed(() => entries.value[entryIndex.value]);
export const fileName = computed(() => entry.value?.name ?? "");
/** The game as its file has it, while the user's changed copy is shown in its place. */
const [original, setOriginal] = state<Entry | undefined>(undefined);
/** Changes when another game is opened, and not with edits. */
const [opened, setOpened] = state(0);
const isLookingUp = signal(false);
/** Undefined for a moment after a file is opened, while the library is asked for its review: wait for it to start one. */
export const gameId = computed(() => (isLookingUp.value ? undefined : entry.value?.id));

const blank = Game.empty(19);
/** It is replaced when an edit changes the position at a node that was there before, so old analysis lapses with it. */
export const game = computed(() => entry.value?.game ?? blank);
const [node, setNode] = state(blank.root);
/** Counts edits. Nodes are changed in place, so whatever shows their properties or children must read this. */
const [revision, setRevision] = state(0);

/** The findings of `engine.review`. They and the drill are set aside if an edit changes the moves that they are about. */
const [review, setReview] = state<unknown>(undefined);
const [drill, setDrill] = state<unknown>(undefined);
/** The state of a game against the engine. All three are JSON, and are saved whenever they get a new value. */
const [match, setMatch] = state<unknown>(undefined);
const [aside, setAside] = state<readonly SetAside[] | undefined>(undefined);

export { aside, drill, entries, entryIndex, match, node, opened, original, review, revision };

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

export const mainLineKey = afterEdits(() => lineKey(mainLine.value));

/** The current position in words. */
export const positionText = computed(() => {
  position.value; // an edit changes it and leaves the node the same object
  return describeNode(game.value, node.value, text);
});

/** Whether a game has a title or a player's name. */
export function isNamed(named: Game): boolean {
  return ["GN", "PB", "PW"].some((property) => named.info(property));
}

/** A game's title, or else its players. */
export function titleOf(titled: Game): string {
  return (
    titled.info("GN") || text.game.versus(titled.info("PB") || text.players.B, titled.info("PW") || text.players.W)
  );
}

let history = new History();
/** The main line before the latest edit. */
let reviewedKey = "";

export const canUndo = afterEdits(() => history.canUndo);
export const canRedo = afterEdits(() => history.canRedo);

/** Shows one of the opened games at once. If the library knows it, the user's copy and work follow a moment later. */
export async function showEntry(index: number, all = entries.value): Promise<void> {
  const chosen = all[index];
  if (!chosen) return;
  batch(() => {
    show(all, index);
    isLookingUp.value = true;
  });
  const [shown, written] = [opened.value, sgf.value];
  const known = chosen.id === undefined ? undefined : await library.get(chosen.id).catch(() => undefined);
  const kept = known ?? (await library.find(written));
  if (shown !== opened.value) return;
  batch(() => {
    const [at, isEdited] = [node.value, !isLookingUp.value];
    isLookingUp.value = false;
    if (isEdited) {
      if (kept) inherit({ ...kept, line: lineKeyOf(kept.sgf) ?? "" }, kept.aside);
    } else if (kept?.sgf === written) {
      changeEntry({ id: kept.id, origin: kept.origin ?? written });
      takeOver(kept);
    } else if (kept && showKept(kept, entries.value.with(index, { ...chosen, id: kept.id }))) {
      setNode(sameNodeIn(game.value.root, at));
      if (kept.origin === written) setOriginal(chosen);
    } else changeEntry({ id: newId() });
  });
}

/** Gives the open game as much of another copy's work as holds for its main line. */
function inherit(work: SetAside, setAside: readonly SetAside[] = []): void {
  const fitting = changeLine(work, reviewedKey, setAside);
  changeWork({ review: fitting.review, drill: fitting.drill });
}

/** Opens the file's version as a game of its own, with as much of the review and drill as holds for it. */
export function showOriginal(): void {
  if (!original.value) return;
  const all = entries.value.with(entryIndex.value, { ...original.value, id: newId() });
  const [work, before] = [{ line: reviewedKey, review: review.value, drill: drill.value }, aside.value];
  batch(() => {
    show(all, entryIndex.value);
    inherit(work, before);
  });
}

function takeOver(kept: KeptGame | undefined): void {
  if (kept) library.track(kept);
  setReview(kept?.review);
  setDrill(kept?.drill);
  setMatch(kept?.match);
  setAside(kept?.aside);
}

/** Gives the open game new findings, drill answers or state of play, which are then saved with it. */
export function changeWork(changes: Pick<KeptGame, "review" | "drill" | "match" | "aside">): void {
  batch(() => {
    if ("review" in changes) setReview(changes.review);
    if ("drill" in changes) setDrill(changes.drill);
    if ("match" in changes) setMatch(changes.match);
    if ("aside" in changes) setAside(changes.aside);
  });
}

/** Stays with the user's changed copy, and stops offering the file's version. */
export function forgetOriginal(): void {
  setOriginal(undefined);
}

/** A saved game as an entry. Undefined if its record is damaged. */
export function entryOf({ id, name, sgf: written, origin = written, warnings }: KeptGame): Entry | undefined {
  const parsed = Game.parse(written);
  return parsed && { game: parsed, id, name, origin, warnings };
}

/** Opens a game of the library where it was left, and `among` those games if it is one of them. False if it is damaged. */
export function showKept(kept: KeptGame, among = entries.value): boolean {
  const fresh = entryOf(kept);
  if (!fresh) return false;
  const index = among.findIndex(({ id }) => id === kept.id);
  batch(() => {
    show(index < 0 ? [fresh] : among.with(index, { ...among[index], ...fresh }), Math.max(index, 0), kept);
    setNode(nodeAtIndex(fresh.game.root, kept.cursor));
  });
  return true;
}

/** Opens a game that is new, whatever the library holds. */
export function showNew(fresh: Game): void {
  show([{ game: fresh, warnings: [], id: newId() }], 0);
}

/** Opens an empty board if no game is open, for a mode that needs one. */
export function ensureGame(): void {
  if (entries.value.length === 0) showNew(Game.empty(19));
}

/** Back to the welcome page. */
export function closeGame(): void {
  show([], 0);
}

function show(all: readonly Entry[], index: number, kept?: KeptGame): void {
  history = new History();
  batch(() => {
    setEntries(all);
    setEntryIndex(index);
    setOriginal(undefined);
    isLookingUp.value = false;
    setNode(game.value.root);
    takeOver(kept);
    setRevision(revision.peek() + 1);
    setOpened(opened.peek() + 1);
    reviewedKey = mainLineKey.value;
  });
}

/** Changes the open game's entry. */
export function changeEntry(changes: Partial<Entry>): void {
  setEntries(entries.value.map((each, index) => (index === entryIndex.value ? { ...each, ...changes } : each)));
}

/** Shows a node, if there is one. */
export function goTo(target: GameNode | undefined): void {
  if (target) setNode(target);
}

/** Goes forward or back along the current line. */
export function step(steps: number): void {
  goTo(walk(node.value, steps));
}

/** Performs an edit from record/edits.ts, and goes to its cursor. */
export function edit(change: Edit | undefined): void {
  if (change) history.apply(change, node.value);
  follow(change);
}

/** Takes back the last edit. */
export function undo(): void {
  follow(history.undo());
}

/** Makes the last undone edit again. */
export function redo(): void {
  follow(history.redo());
}

function follow(performed: Edit | undefined): void {
  if (!performed) return;
  batch(() => {
    const { root } = game.value;
    if (!gameId.value) changeEntry({ id: newId() }); // an edit is saved at once, whatever the library will say
    isLookingUp.value = false;
    if (performed.shifts) changeEntry({ game: new Game(root) });
    setNode(performed.cursor);
    setRevision(revision.peek() + 1);
    matchFindingsToLine();
  });
}

function matchFindingsToLine(): void {
  const key = mainLineKey.value;
  if (key === reviewedKey) return;
  const now = changeLine({ line: reviewedKey, review: review.value, drill: drill.value }, key, aside.value ?? []);
  changeWork({ review: now.review, drill: now.drill });
  if (aside.value || now.aside.length > 0) setAside(now.aside);
  reviewedKey = key;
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
