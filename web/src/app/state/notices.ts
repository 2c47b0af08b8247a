/** Messages to the user: a problem stays until it is dismissed, and a remark fades. */

import { readLocal, writeLocal } from "../storage/local";
import { text } from "../text";
import { wordsArrived } from "../text/language";
import { state } from "./state";

const REMARK_MILLISECONDS = 4000;

const [problem, setProblem] = state<{ message: string; retry?: () => void } | undefined>(undefined);
const [remark, setRemark] = state("");
/** For screen readers alone. */
const [announcement, setAnnouncement] = state("");

const DISMISSED_KEY = "pyengine-dismissed";
const { messages } = readLocal("sessionStorage", DISMISSED_KEY) ?? {};
/** Messages whose cause comes again at each start, and that the user has closed in this tab. */
const [dismissed, setDismissed] = state<readonly unknown[]>(Array.isArray(messages) ? messages : []);

export { announcement, dismissed, problem, remark };

/** Shows a problem until it is dismissed, with a button to retry if there is a way. */
export function showProblem(message: string, retry?: () => void): void {
  setProblem({ message, retry });
}

/** Takes the problem off the screen. */
export function clearProblem(): void {
  setProblem(undefined);
}

/** Keeps these messages from showing again in this tab. */
export function dismiss(...closed: readonly string[]): void {
  setDismissed([...dismissed.value, ...closed]);
  writeLocal("sessionStorage", DISMISSED_KEY, { messages: dismissed.value });
}

let fading: ReturnType<typeof setTimeout> | undefined;

/** Shows a remark for a few seconds. */
export function say(message: string): void {
  setRemark(message);
  clearTimeout(fading);
  fading = setTimeout(() => {
    setRemark("");
  }, REMARK_MILLISECONDS);
}

/** Tells screen readers something. */
export function announce(message: string): void {
  setAnnouncement(message);
}

/** Waits for a part of the page that is being imported, and for its words. If it cannot be had, the user is told. */
export async function onDemand<Part>(part: Promise<Part>): Promise<Part | undefined> {
  try {
    const fetched = await part;
    await wordsArrived();
    return fetched;
  } catch {
    // Browsers remember a failed import, so only a reload can try again.
    showProblem(text.partMissing, () => location.reload());
    return undefined;
  }
}
