/** Choosing a new game, and starting it. The choices are remembered for the next. */

import { batch, computed, effect, signal } from "@preact/signals";
import { isoDate } from "../../common/format";
import { ask, LEVELS, type Strength } from "../../engine/requests/play";
import type { Player } from "../../engine/types";
import { handicapKomi } from "../../record/constants.json";
import { Game } from "../../record/game";
import { toSgf } from "../../record/points";
import { opponent } from "../../record/position";
import { RULE_SETS, type RuleSet, usualKomi } from "../../record/terms";
import { launch, resumeEngine } from "../state/analysis";
import { engine, RANKS } from "../state/engine";
import { opened, showNew } from "../state/study";
import { readLocal, writeLocal } from "../storage/local";
import { TIME_CONTROLS } from "./clock";
import { changeMatch, match } from "./match";
import { words } from "./text";

const KEY = "pyengine-play";

export const SIDES = [9, 13, 19];
export const COLOURS = ["B", "W", "either"] as const;
export const HANDICAPS = [0, 2, 3, 4, 5, 6, 7, 8, 9];
export const RULES = Object.keys(RULE_SETS) as RuleSet[];
export const ALL_LEVELS = Array.from({ length: LEVELS }, (_, index) => index + 1);

interface Choices {
  readonly side: number;
  readonly colour: (typeof COLOURS)[number];
  readonly strength: Strength;
  readonly handicap: number;
  readonly rules: RuleSet;
  readonly komi: number;
  /** In `TIME_CONTROLS`, or -1 for no clock. */
  readonly clock: number;
}

function remembered(): Choices {
  const stored = readLocal("localStorage", KEY) ?? {};
  const pick = <T>(name: string, allowed: readonly T[], usual: T) =>
    allowed.find((each) => each === stored[name]) ?? usual;
  return {
    side: pick("side", SIDES, 9),
    colour: pick("colour", COLOURS, "B"),
    strength: pick<Strength>("strength", [...ALL_LEVELS, ...RANKS], 2),
    handicap: pick("handicap", HANDICAPS, 0),
    rules: pick("rules", RULES, "japanese"),
    komi: typeof stored.komi === "number" ? stored.komi : usualKomi("japanese"),
    clock: pick("clock", [...TIME_CONTROLS.keys()], -1),
  };
}

const chosen = signal(remembered());
const wantsNew = signal(false);

export const hasRanks = computed(() => !!engine.value?.info.humanNet);
export const choices = computed(
  (): Choices =>
    typeof chosen.value.strength === "string" && !hasRanks.value ? { ...chosen.value, strength: 2 } : chosen.value,
);
export const settingUp = computed(() => wantsNew.value || !match.value);

/** Shows or hides the form for a new game. */
export function askForNew(wanted: boolean): void {
  wantsNew.value = wanted;
}

/** Other rules, or a handicap, bring their usual komi. */
export function choose(changes: Partial<Choices>): void {
  const next = { ...chosen.value, ...changes };
  const komi = next.handicap ? handicapKomi : usualKomi(next.rules);
  chosen.value = "rules" in changes || "handicap" in changes ? { ...next, komi } : next;
}

const pattern = computed(() => `${chosen.value.side} ${chosen.value.handicap}`);
const placed = signal<{ pattern: string; points: number[] } | undefined>(undefined);

/** Undefined until the engine has said where they go. */
export const handicapStones = computed(() => {
  if (!chosen.value.handicap) return [];
  return placed.value?.pattern === pattern.value ? placed.value.points : undefined;
});

/** Keeps the form's handicap stones as Python places them. Returns what stops it. */
export function placeHandicaps(): () => void {
  return effect(() => {
    const [running, wanted] = [engine.value, pattern.value];
    const { side, handicap, rules } = chosen.peek();
    if (!running || !handicap) return undefined;
    const empty = { moves: [], rules, komi: 0, boardXSize: side, boardYSize: side };
    return launch(async (stop) => {
      placed.value = { pattern: wanted, points: await ask(running, "handicap", empty, { stones: handicap }, stop) };
    });
  });
}

/** Starts the game that the form describes. */
export function startGame(): void {
  const { side, colour, strength, handicap, rules, komi, clock } = choices.value;
  const stones = handicapStones.value;
  if (!stones) return;
  const human: Player = colour === "either" ? (Math.random() < 0.5 ? "B" : "W") : colour;
  const control = TIME_CONTROLS[clock];
  const fresh = Game.empty(side);
  Object.assign(fresh.root.data, {
    RU: [RULE_SETS[rules]],
    KM: [String(komi)],
    [`P${human}`]: [words.you],
    [`P${opponent(human)}`]: [words.engineName(strength)],
    DT: [isoDate(new Date())],
    ...(handicap && { HA: [String(handicap)], AB: stones.map((point) => toSgf(point, fresh.size)) }),
    ...(control && { TM: [String(control.main)], OT: [`${control.periods}x${control.period} byo-yomi`] }),
  });
  writeLocal("localStorage", KEY, choices.value);
  batch(() => {
    showNew(fresh);
    changeMatch({ human, strength, ...(control && { time: { control, B: control, W: control } }) });
    resumeEngine();
  });
}

opened.subscribe(() => askForNew(false));
