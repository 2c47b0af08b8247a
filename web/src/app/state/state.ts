/** How a topic holds its state: anyone may read it, and it changes only through the actions that the topic exports. */

import { type ReadonlySignal, signal } from "@preact/signals";

/** A piece of state: a signal that can only be read, and the function that sets it. */
export function state<T>(initial: T): [ReadonlySignal<T>, (value: T) => void] {
  const held = signal(initial);
  const set = (value: T) => {
    held.value = value;
  };
  return [held, set];
}
