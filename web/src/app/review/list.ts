/** The list of mistakes. It holds still while the user reads or points at one of its cards. */

import { computed, signal } from "@preact/signals";
import { state } from "../state/state";
import { mainLineKey, opened } from "../state/study";
import { findings, type Mistake, mistakeAt, mistakesOf } from "./findings";

type Reason = "open" | "pointer" | "focus";

const [listing, setListing] = state<"key" | "all">("key");
const reasons = new Set<Reason>();
const held = signal<readonly Mistake[] | undefined>(undefined);

export { listing };

/** The mistakes as the review has them now. */
export const latestList = computed(() => mistakesOf(findings.value, listing.value));

/** The cards that are shown. Held ones keep their places, and their figures follow the review. */
export const listed = computed(() => {
  const found = findings.value;
  if (!held.value || !found) return latestList.value;
  return held.value.map((card): Mistake => ({ ...card, ...mistakeAt(found, card.number) }));
});

/** Holds the list for a reason, or lets go of it. */
export function holdList(reason: Reason, holds: boolean): void {
  if (holds) reasons.add(reason);
  else reasons.delete(reason);
  held.value = reasons.size > 0 ? (held.peek() ?? latestList.peek()) : undefined;
}

/** Brings a held list up to date, at a moment when the user expects it to change. */
export function refreshList(): void {
  if (held.peek()) held.value = latestList.peek();
}

/** Goes between the key mistakes and all of them. */
export function toggleListing(): void {
  setListing(listing.value === "key" ? "all" : "key");
  refreshList();
}

opened.subscribe(() => {
  setListing("key");
});

computed(() => `${opened.value} ${mainLineKey.value}`).subscribe(() => {
  reasons.clear();
  held.value = undefined;
});
