/** How a topic holds its state: anyone may read it, and it changes only through the actions that the topic exports. */

import { type ReadonlySignal, signal } from "@preact/signals";

export function state<T>(initial: T): [ReadonlySignal<T>, (value: T) => void] {
  const held = signal(initial);
  const set = (value: T) => {
    held.value = value;
  };
  return [held, set];
}
