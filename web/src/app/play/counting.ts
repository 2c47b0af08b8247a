/** After two passes: agreeing on the dead stones. Python does all of the counting. */

import { computed, effect, signal } from "@preact/signals";
import { inWords } from "../../common/outcome";
import { ask, type Count } from "../../engine/requests/play";
import type { Query } from "../../engine/types";
import { setProperties } from "../../record/edits";
import type { Edit } from "../../record/history";
import { toSgf } from "../../record/points";
import { launch } from "../state/analysis";
import { engine } from "../state/engine";
import { announce } from "../state/notices";
import { game } from "../state/study";
import { setTerms } from "../state/terms";
import { changeMatch, gameSoFar, lastNode, match, stage } from "./match";
import { words } from "./text";
import { finish } from "./turns";

const counted = signal<{ of: Query; count: Count } | undefined>(undefined);
/** Points that were clicked, and that the count has yet to follow. */
const toggles = signal<readonly number[]>([]);

export const count = computed(() => (counted.value?.of === gameSoFar.value ? counted.value?.count : undefined));

/** Marks the chain on a point as dead, or as alive again. */
export function toggleChain(point: number): void {
  if (count.value) toggles.value = [...toggles.value, point];
}

/** Keeps the count up to date while the game is being counted. Returns what stops it. */
export function keepCounting(): () => void {
  return effect(() => {
    const [running, query, [toggle, ...later]] = [engine.value, gameSoFar.value, toggles.value];
    if (!running || !query || stage.value !== "counting" || (count.value && toggle === undefined)) return undefined;
    return launch(async (stop) => {
      const fresh = await ask(running, "count", query, { dead: match.value?.dead, toggle }, stop);
      changeMatch({ dead: fresh.dead });
      counted.value = { of: query, count: fresh };
      toggles.value = later;
      announce(inWords(fresh.result, words.results));
    });
  });
}

/** Ends the game with the count as its result. */
export function acceptCount(): void {
  if (count.value && toggles.value.length === 0) finish(count.value.result, territoryMarks(count.value));
}

function territoryMarks({ shares }: Count): Edit {
  const [TB = [], TW = []] = [shares.B, shares.W].map(({ territory }) =>
    territory.map((point) => toSgf(point, game.value.size)),
  );
  return setProperties(lastNode.value, { TB, TW });
}

/** Sets the terms of a game that was counted here, and with them its result. Without an engine it awaits a new count. */
export async function countUnder(rules: string, komi: number): Promise<void> {
  const [running, query, { root }] = [engine.value, gameSoFar.value, game.value];
  const asked = running && query && ask(running, "count", { ...query, rules, komi }, { dead: match.value?.dead });
  const fresh = await asked?.catch(() => undefined);
  if (root !== game.value.root) return;
  const result = { RE: fresh ? [fresh.result] : [] };
  setTerms(rules, komi, result, ...(fresh ? [territoryMarks(fresh)] : []));
}
