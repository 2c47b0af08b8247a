/** How other topics start a drill, without fetching its code before it is wanted. */

import type { Player } from "../../engine/types";
import { state } from "../state/state";
import { showMode } from "../state/view";

/** A player's key mistakes, perhaps with one to begin at; or those that have come due. */
export type DrillRequest = { readonly player: Player; readonly first?: number | undefined } | "due";

const [request, setRequest] = state<DrillRequest | undefined>(undefined);

export { request };

/** Opens the Drill tab, and has it start this round. */
export function askForDrill(asked: DrillRequest): void {
  setRequest(asked);
  showMode("drill");
}

/** Forgets the request, once the drill has taken it up or been left. */
export function clearRequest(): void {
  setRequest(undefined);
}
