/** A game against the engine. Its moves and result are the record's main line; this is the little that SGF cannot hold. */

import { computed } from "@preact/signals";
import type { Strength } from "../../engine/requests/play";
import type { Player } from "../../engine/types";
import { playAt } from "../../record/position";
import { queryAt } from "../../record/query";
import { changeWork, game, mainLine, rootData, match as stored } from "../state/study";
import { terms } from "../state/terms";
import { isObject, VERSION } from "../storage/formats";
import type { Clock, TimeControl } from "./clock";

export interface Match {
  readonly human: Player;
  readonly strength: Strength;
  readonly time?: { readonly control: TimeControl } & Readonly<Record<Player, Clock>>;
  /** While the game is being counted, once the network or the user has said which stones are dead. */
  readonly dead?: readonly number[] | undefined;
}

function isClock(value: unknown): value is Clock {
  return isObject(value) && [value.main, value.periods, value.period].every((part) => Number.isFinite(part));
}

function readMatch(value: unknown): Match | undefined {
  if (!isObject(value) || value.version !== VERSION) return undefined;
  const { human, strength, time, dead } = value;
  const isTime = isObject(time) && [time.control, time.B, time.W].every(isClock);
  const isSound =
    (human === "B" || human === "W") &&
    (typeof strength === "number" || typeof strength === "string") &&
    (time === undefined || isTime) &&
    (dead === undefined || (Array.isArray(dead) && dead.every(Number.isInteger)));
  return isSound ? (value as unknown as Match) : undefined;
}

export const match = computed(() => readMatch(stored.value));

/** Changes the stored state of the game against the engine. */
export function changeMatch(changes: Partial<Match>): void {
  changeWork({ match: { version: VERSION, ...match.value, ...changes } });
}

/** Where the game stands, whichever move the user is looking at. */
export const lastNode = computed(() => mainLine.value.at(-1) ?? game.value.root);
export const toPlay = computed(() => game.value.positionAt(lastNode.value).toPlay);
export const isHumansTurn = computed(() => toPlay.value === match.value?.human);
export const result = computed(() => rootData.value.RE?.[0]);

/** The result is this page's own count. That of any other record is a fact, which no change of komi alters. */
export const isCountedHere = computed(() => !!match.value?.dead && /^([BW]\+[\d.]+|0)$/.test(result.value ?? ""));

export const passesInARow = computed(() => {
  const moves = mainLine.value.flatMap((node) => playAt(node, game.value.size) ?? []);
  return moves.length - 1 - moves.findLastIndex(({ place }) => place !== null);
});

export const stage = computed(() => {
  if (!match.value) return undefined;
  if (result.value) return "over";
  return passesInARow.value >= 2 ? "counting" : "playing";
});

/** Undefined until Python has read the terms. */
export const gameSoFar = computed(
  () => terms.value && queryAt(game.value, mainLine.value.at(-1) ?? game.value.root, terms.value),
);
