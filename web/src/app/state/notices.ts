/** Messages to the user: a problem stays until it is dismissed, and a remark fades. */

import { signal } from "@preact/signals";

const REMARK_MILLISECONDS = 4000;

export const problem = signal<{ message: string; retry?: () => void } | undefined>(undefined);
export const remark = signal("");

let fading: ReturnType<typeof setTimeout> | undefined;

export function say(message: string): void {
  remark.value = message;
  clearTimeout(fading);
  fading = setTimeout(() => {
    remark.value = "";
  }, REMARK_MILLISECONDS);
}
