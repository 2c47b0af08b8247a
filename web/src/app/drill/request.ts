/** How other topics start a drill, without fetching its code before it is wanted. */

import type { Player } from "../../engine/types";
import { state } from "../state/state";
import { showMode } from "../state/view";

/** A player's key mistakes, perhaps with one to begin at; or those that have come due. */
export type Request = { readonly player: Player; readonly first?: number | undefined } | "due";

const [request, setRequest] = state<Request | undefined>(undefined);

export { request };

export function askForDrill(asked: Request): void {
  setRequest(asked);
  showMode("drill");
}

/** For the drill to call once it has taken the request up, or given it up. */
export function clearRequest(): void {
  setRequest(undefined);
}
