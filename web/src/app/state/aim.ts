/** The point at which the user is aiming: where the mouse or the keyboard's cursor rests, or a finger has tapped once. */

import { signal } from "@preact/signals";
import type { Place } from "../../record/points";
import { node } from "./study";

export interface Aim {
  readonly place: Place;
  /** How many moves of the variation that starts there may be shown. With 0 there is only a ghost stone. */
  readonly depth: number;
  /** It was chosen from a list, so its variation is wanted even if the board does not mark it. */
  readonly listed?: boolean;
}

export const aim = signal<Aim | undefined>(undefined);

export function aimAt(place: Place | undefined, depth = Infinity): void {
  aim.value =
    place === undefined ? undefined : { place, depth, listed: aim.peek()?.place === place && aim.peek()?.listed };
}

node.subscribe(() => aimAt(undefined));
