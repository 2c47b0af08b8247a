/** The open record, and where in it the user is. */

import { batch, computed, signal } from "@preact/signals";
import { Game } from "../../record/game";
import { toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import { RULE_SETS, ruleSetNamed, termsOf } from "../../record/terms";
import { type GameNode, pathTo, walk } from "../../record/tree";
import { text } from "../text";

export interface Entry {
  readonly game: Game;
  readonly warnings: readonly string[];
}

/** The games of the open file. There are none on the welcome page. */
export const entries = signal<readonly Entry[]>([]);
export const fileName = signal("");
export const game = signal(Game.empty(19));
export const node = signal(game.value.root);
export const terms = signal(termsOf(game.value.root));

export const position = computed(() => game.value.positionAt(node.value));
const lineEnd = computed(() => walk(node.value, Infinity));
/** From the root through the current node to the end of its branch. Stepping along it does not change it. */
export const line = computed(() => pathTo(lineEnd.value));

/** The current position in words. */
export const positionText = computed(() => {
  const { moveNumber, toPlay } = position.value;
  const play = playAt(node.value, game.value.size);
  if (play) return text.board.position(moveNumber, play.player, toGtp(play.place, game.value.size));
  return moveNumber ? text.board.unmoved(moveNumber, toPlay) : text.board.start(toPlay);
});

export function titleOf(titled: Game): string {
  return (
    titled.info("GN") || text.game.versus(titled.info("PB") || text.players.B, titled.info("PW") || text.players.W)
  );
}

export function showEntries(opened: readonly Entry[], name: string): void {
  batch(() => {
    entries.value = opened;
    fileName.value = name;
    showEntry(0);
  });
}

export function showEntry(index: number): void {
  const chosen = entries.value[index]?.game;
  if (!chosen) return;
  batch(() => {
    game.value = chosen;
    node.value = chosen.root;
    terms.value = termsOf(chosen.root);
  });
}

export function goTo(target: GameNode | undefined): void {
  if (target) node.value = target;
}

export function step(steps: number): void {
  goTo(walk(node.value, steps));
}

export function setTerms(rules: string, komi: number): void {
  const { root } = game.value;
  const named = ruleSetNamed(rules);
  root.data.RU = [named ? RULE_SETS[named].sgf : rules];
  root.data.KM = [String(komi)];
  terms.value = termsOf(root);
}
