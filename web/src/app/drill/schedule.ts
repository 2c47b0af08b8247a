/** When a missed position comes back. This is saved with the game, as its `drill`. */

import { isObject } from "../storage/formats";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** After a miss, and after each right answer since. One more right answer, and the position is learnt. */
const WAITS = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY];

interface Card {
  /** Right answers in a row, each given when it was due. */
  readonly streak: number;
  /** Milliseconds since 1970, or null once it is learnt. */
  readonly due: number | null;
}

export interface Schedule {
  readonly version: 1;
  /** By the number of the move. */
  readonly cards: Readonly<Record<number, Card>>;
}

/** Whatever makes no sense is left out. */
export function readSchedule(stored: unknown): Schedule {
  const given = isObject(stored) && stored.version === 1 && isObject(stored.cards) ? stored.cards : {};
  const isCard = (card: unknown) =>
    isObject(card) && Number.isInteger(card.streak) && (card.due === null || Number.isFinite(card.due));
  return {
    version: 1,
    cards: Object.fromEntries(Object.entries(given).filter(([, card]) => isCard(card))) as Schedule["cards"],
  };
}

export function afterAnswer(schedule: Schedule, number: number, right: boolean, now: number): Schedule {
  const known = schedule.cards[number];
  // Finding a move again just after seeing it shows nothing.
  if (right && known && (known.due === null || known.due > now)) return schedule;
  const streak = right ? (known?.streak ?? 0) + 1 : 0;
  const wait = right && !known ? undefined : WAITS[streak];
  return {
    ...schedule,
    cards: { ...schedule.cards, [number]: { streak, due: wait === undefined ? null : now + wait } },
  };
}

export function dueMoves({ cards }: Schedule, now: number): number[] {
  return Object.entries(cards).flatMap(([number, { due }]) => (due !== null && due <= now ? [Number(number)] : []));
}

/** When the next position comes back, if any will. */
export function nextDue({ cards }: Schedule, now: number): number | undefined {
  const times = Object.values(cards).flatMap(({ due }) => (due !== null && due > now ? [due] : []));
  return times.length ? Math.min(...times) : undefined;
}
