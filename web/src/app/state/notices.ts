/** Messages to the user: a problem stays until it is dismissed, and a remark fades. */

import { signal } from "@preact/signals";
import { readLocal, writeLocal } from "../storage/local";
import { text } from "../text";
import { wordsArrived } from "../text/language";

const REMARK_MILLISECONDS = 4000;

export const problem = signal<{ message: string; retry?: () => void } | undefined>(undefined);
export const remark = signal("");
/** For screen readers alone. */
export const announcement = signal("");

const DISMISSED_KEY = "pyengine-dismissed";
const { messages } = readLocal("sessionStorage", DISMISSED_KEY) ?? {};
/** Messages whose cause comes again at each start, and that the user has closed in this tab. */
export const dismissed = signal<readonly unknown[]>(Array.isArray(messages) ? messages : []);

export function dismiss(...closed: readonly string[]): void {
  dismissed.value = [...dismissed.value, ...closed];
  writeLocal("sessionStorage", DISMISSED_KEY, { messages: dismissed.value });
}

let fading: ReturnType<typeof setTimeout> | undefined;

export function say(message: string): void {
  remark.value = message;
  clearTimeout(fading);
  fading = setTimeout(() => {
    remark.value = "";
  }, REMARK_MILLISECONDS);
}

export function announce(message: string): void {
  announcement.value = message;
}

/** Waits for a part of the page that is being imported, and for its words. If it cannot be had, the user is told. */
export async function onDemand<Part>(part: Promise<Part>): Promise<Part | undefined> {
  try {
    const fetched = await part;
    await wordsArrived();
    return fetched;
  } catch {
    // Browsers remember a failed import, so only a reload can try again.
    problem.value = { message: text.partMissing, retry: () => location.reload() };
    return undefined;
  }
}
