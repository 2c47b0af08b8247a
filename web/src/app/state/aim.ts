/** The point at which the user is aiming: where the mouse or the keyboard's cursor rests, or a finger has tapped once. */

import type { Place } from "../../record/points";
import { state } from "./state";
import { node } from "./study";

export interface Aim {
  readonly place: Place;
  /** How many moves of the variation that starts there may be shown. With 0 there is only a ghost stone. */
  readonly depth: number;
  /** It was chosen from a list, so its variation is wanted even if the board does not mark it. */
  readonly listed?: boolean;
}

const [aim, setAim] = state<Aim | undefined>(undefined);

export { aim };

/** Aims at a place, or at none. */
export function aimAt(place: Place | undefined, depth = Infinity): void {
  setAim(place === undefined ? undefined : { place, depth, listed: aim.peek()?.place === place && aim.peek()?.listed });
}

node.subscribe(() => aimAt(undefined));

/** Aims at a move that was chosen from a list. */
export function aimFromList(place: Place): void {
  setAim({ place, depth: Infinity, listed: true });
}
