/** The modes. Those that a first analysis does not need are fetched when they are chosen. */

import { computed, effect, untracked } from "@preact/signals";
import { analyseMode } from "../analysis/mode";
import { reviewMode } from "../review/mode";
import { aimAt } from "../state/aim";
import { onDemand } from "../state/notices";
import { state } from "../state/state";
import { entries, step } from "../state/study";
import { type ModeName, modeName, revealBoard, showMode } from "../state/view";
import type { Mode } from "./mode";

const MODES: Record<ModeName, Mode | (() => Promise<Mode>)> = {
  review: reviewMode,
  analyse: analyseMode,
  drill: async () => (await import("../drill/mode")).drillMode,
  play: async () => (await import("../play/mode")).playMode,
  edit: async () => (await import("../edit/mode")).editMode,
};

/** None while it is being fetched. */
const [mode, setMode] = state<Mode | undefined>(undefined);

export { mode };

/** Loads and runs the mode of whichever tab is chosen. */
export function followMode(): void {
  effect(() => {
    const name = modeName.value;
    const listed = MODES[name];
    aimAt(undefined);
    revealBoard();
    setMode(typeof listed === "function" ? undefined : listed);
    if (typeof listed !== "function") return;
    onDemand(listed()).then((fetched) => {
      if (name !== modeName.value) return;
      if (fetched) setMode(fetched);
      else showMode("review");
    });
  });
  effect(() => {
    const entered = mode.value;
    return untracked(() => entered?.enter?.());
  });
}

/** There is nothing to review yet. The other modes can begin without a game. */
export const welcoming = computed(() => modeName.value === "review" && entries.value.length === 0);

/** Steps forward or back, in the way of the current mode. */
export function stepInMode(steps: number): void {
  (mode.value?.step ?? step)(steps);
}
