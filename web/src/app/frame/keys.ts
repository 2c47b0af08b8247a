/** The keys that work in every mode. A mode's own come first. */

import { switchBranch } from "../../record/tree";
import { aimAt } from "../state/aim";
import { pauseEngine, togglePause } from "../state/analysis";
import { goTo, node } from "../state/study";
import { MODE_NAMES, showMode, toggleLayer } from "../state/view";
import { showHelp } from "./dialogs";
import { isBusyElsewhere, isWithin } from "./focus";
import type { Keys } from "./mode";
import { mode, stepInMode, welcoming } from "./modes";

const KEYS: Keys = {
  arrowleft: (shift) => stepInMode(shift ? -10 : -1),
  arrowright: (shift) => stepInMode(shift ? 10 : 1),
  arrowup: () => changeBranch(-1),
  arrowdown: () => changeBranch(1),
  home: () => stepInMode(-Infinity),
  end: () => stepInMode(Infinity),
  b: () => document.querySelector<SVGElement>(".board-pane .board")?.focus(),
  k: () => toggleLayer("coordinates"),
  m: () => toggleLayer("numbers"),
  " ": () => {
    togglePause();
  },
  escape: () => {
    pauseEngine();
    aimAt(undefined);
  },
};

function changeBranch(direction: 1 | -1): void {
  if (!mode.value?.step) goTo(switchBranch(node.value, direction));
}

function actionOf(key: string): Keys[string] | undefined {
  if (key === "?") return showHelp;
  if (welcoming.value) return undefined;
  const tab = MODE_NAMES[Number(key) - 1];
  return mode.value?.keys?.[key] ?? KEYS[key] ?? (tab && (() => showMode(tab)));
}

function onKey(event: KeyboardEvent): void {
  if (event.altKey || isBusyElsewhere(event)) return;
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
  if ((key === " " || key === "enter") && isWithin(event, "button, a, summary")) return;
  const action = actionOf(key);
  if (!action) return;
  event.preventDefault();
  action(event.shiftKey);
}

/** A button that kept the focus after a click would take Space and Enter away from the page. */
function releaseButton(event: MouseEvent): void {
  if (event.detail > 0 && event.target instanceof Element) event.target.closest("button")?.blur();
}

/** The board has the focus only for its keyboard cursor. A move may redraw what was pressed, and then no click comes. */
function releaseBoard(): void {
  document.querySelector<SVGElement>(".board:focus")?.blur();
}

/** Starts answering the keyboard's shortcuts. */
export function listenForKeys(): void {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", releaseButton);
  document.addEventListener("pointerup", releaseBoard);
}
