/** Which of a drill's positions are still mistakes in the review. */

import type { Findings } from "../../engine/findings";
import { isMistake } from "../review/findings";
import { readSchedule, type Schedule } from "../storage/schedule";

/** A stored drill without the positions that a deeper look has shown to be no mistakes. */
export function scheduleOfMistakes(drill: unknown, found: Findings | undefined): Schedule {
  const schedule = readSchedule(drill);
  if (!found) return schedule;
  const cards = Object.entries(schedule.cards).filter(([number]) => isMistake(found.moves[Number(number) - 1]));
  return { ...schedule, cards: Object.fromEntries(cards) };
}
