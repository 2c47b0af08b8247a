/** What reaches the page as a whole: keys, the clipboard, and picked or dropped files. */

import { switchBranch } from "../record/tree";
import { paused } from "./state/analysis";
import { startEngine } from "./state/engine";
import { currentSgf, openRecord } from "./state/files";
import { aimAt, playBest, tryMove } from "./state/moves";
import { say } from "./state/notices";
import { goToMistake } from "./state/review";
import { entries, goTo, node, step } from "./state/study";
import { dialog, dragging, showDialog, toggleLayer } from "./state/view";
import { text } from "./text";

const NETWORK_FILE = /\.(bin|bin\.gz|txt\.gz|onnx|onnx\.gz)$/i;

/** By the key's name in lower case. */
const KEYS: Record<string, (shift: boolean) => void> = {
  arrowleft: (shift) => step(shift ? -10 : -1),
  arrowright: (shift) => step(shift ? 10 : 1),
  arrowup: () => goTo(switchBranch(node.value, -1)),
  arrowdown: () => goTo(switchBranch(node.value, 1)),
  home: () => step(-Infinity),
  end: () => step(Infinity),
  n: (shift) => goToMistake(shift ? -1 : 1),
  enter: playBest,
  p: () => tryMove(null),
  e: () => toggleLayer("candidates"),
  r: () => toggleLayer("policy"),
  t: () => toggleLayer("ownership"),
  w: () => toggleLayer("dots"),
  k: () => toggleLayer("coordinates"),
  m: () => toggleLayer("numbers"),
  " ": () => {
    paused.value = !paused.value;
  },
  escape: () => {
    paused.value = true;
    aimAt(undefined);
  },
};

function isWithin(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function isBusyElsewhere(event: Event): boolean {
  return dialog.value !== undefined || isWithin(event, "textarea, select, input:not([type=file])");
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || isBusyElsewhere(event)) return;
  if (document.querySelector("[popover]:popover-open")) return;
  const key = event.key.toLowerCase();
  if ((key === " " || key === "enter") && isWithin(event, "button, a, summary")) return;
  const action = key === "?" ? () => showDialog("help") : entries.value.length > 0 && KEYS[key];
  if (!action) return;
  event.preventDefault();
  action(event.shiftKey);
}

/** A button that kept the focus after a click would take Space and Enter away from the board. */
function releaseFocus(event: MouseEvent): void {
  if (event.detail > 0 && event.target instanceof Element) event.target.closest("button")?.blur();
}

function onCopy(event: ClipboardEvent): void {
  if (!entries.value.length || isBusyElsewhere(event) || getSelection()?.toString()) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", currentSgf());
  say(text.file.copied);
}

function onPaste(event: ClipboardEvent): void {
  if (!isBusyElsewhere(event)) receive(event.clipboardData);
}

function receive(data: DataTransfer | null): void {
  const file = data?.files[0];
  const source = file ?? data?.getData("text/plain").trim();
  if (file && NETWORK_FILE.test(file.name)) startEngine(file);
  else if (source) openRecord(source);
}

/** Takes the input's file and empties it, so that choosing the same file again is a change. */
export function takeFile(input: HTMLInputElement, use: (file: File) => void): void {
  const file = input.files?.[0];
  input.value = "";
  if (file) use(file);
}

function listenForDrops(): void {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    dragging.value = event.dataTransfer?.types.includes("Files") ?? false;
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  document.addEventListener("drop", (event) => {
    dragging.value = false;
    if (!event.dataTransfer?.files.length && isWithin(event, "textarea")) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });
}

export function listenForInput(picker: HTMLInputElement): void {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", releaseFocus);
  document.addEventListener("copy", onCopy);
  document.addEventListener("paste", onPaste);
  listenForDrops();
  picker.addEventListener("change", () => takeFile(picker, openRecord));
  // A file may have been chosen before this script arrived.
  takeFile(picker, openRecord);
}
