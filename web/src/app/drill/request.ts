/** How other topics start a drill, without fetching its code before it is wanted. */

import { signal } from "@preact/signals";
import type { Player } from "../../engine/types";
import { showMode } from "../state/view";

/** A player's key mistakes, perhaps with one to begin at; or those that have come due. */
export type Request = { readonly player: Player; readonly first?: number | undefined } | "due";

export const request = signal<Request | undefined>(undefined);

export function askForDrill(asked: Request): void {
  request.value = asked;
  showMode("drill");
}
