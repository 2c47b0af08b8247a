/** The page reads a file itself only if there is nothing in it to repair, guess or warn of. The rest is Python's. */

import { Game } from "./game";
import { type Size, sgfPoints } from "./points";
import { advance, emptyPosition, illegality, playAt, SETUP_SIGNS } from "./position";
import { parseSgf } from "./sgf";
import { handicapOf, ruleSetNamed, termsOf } from "./terms";
import type { GameNode } from "./tree";

/** A larger file would take long enough to check that the page would stall. */
export const MAX_CLEAN_BYTES = 256 * 1024;
const MAX_CLEAN_NODES = 5000;

/** Properties that only the root may have, and their unremarkable values. `hasUsualTerms` judges KM and RU. */
const ROOT_VALUES: Record<string, (value: string) => boolean> = {
  GM: (value) => value === "1",
  CA: (value) => /^utf-?8$/i.test(value),
  SZ: (value) => /^\d+(:\d+)?$/.test(value) && value.split(":").every((side) => +side >= 2 && +side <= 50),
  KM: () => true,
  HA: (value) => /^\d$/.test(value),
  RU: () => true,
};

/** The games of a clean file, or null if it is not clean. */
export function readClean(source: Uint8Array | string): Game[] | null {
  const games = readDrawable(source);
  return games?.every(hasUsualTerms) ? games : null;
}

/** The games of a file that is clean but perhaps for its rules and komi, which change nothing on the board. */
export function readDrawable(source: Uint8Array | string): Game[] | null {
  const text = source.length > MAX_CLEAN_BYTES ? null : decode(source);
  const games = text === null ? undefined : parseSgf(text)?.map((root) => new Game(root));
  const budget = { nodes: MAX_CLEAN_NODES };
  return games?.every((game) => hasUsualRoot(game) && replays(game, budget)) ? games : null;
}

export function hasUsualTerms({ root }: Game): boolean {
  const { KM = [], RU = [] } = root.data;
  return (
    KM.every((komi) => /^([0-7]\.50*|[067](\.0+)?)$/.test(komi)) &&
    RU.every(ruleSetNamed) &&
    // Some servers write no komi when they mean the usual one.
    (termsOf(root).komi !== 0 || handicapOf(root) > 0)
  );
}

function decode(source: Uint8Array | string): string | null {
  try {
    return typeof source === "string" ? source : new TextDecoder("utf-8", { fatal: true }).decode(source);
  } catch {
    return null;
  }
}

function hasUsualRoot(game: Game): boolean {
  const { data } = game.root;
  const handicap = handicapOf(game.root);
  const blackStones = data.AB?.flatMap((value) => sgfPoints(value, game.size)).length ?? 0;
  return (
    Object.entries(ROOT_VALUES).every(
      ([name, isUsual]) => !data[name] || (data[name].length === 1 && data[name].every(isUsual)),
    ) &&
    (handicap < 2 || handicap === blackStones) &&
    // Fox has units of its own, and Sina has KO and HD.
    !data.AP?.some((program) => /fox/i.test(program)) &&
    !data.KO &&
    !data.HD
  );
}

function isWellWritten(node: GameNode, size: Size): boolean {
  const { B = [], W = [], PL = [] } = node.data;
  const moves = [...B, ...W];
  const setup = SETUP_SIGNS.flatMap(([property]) => node.data[property] ?? []).map((value) => sgfPoints(value, size));
  const isPass = (value: string) => value === "" || (value === "tt" && size.width <= 19 && size.height <= 19);
  return (
    moves.length <= (node.parent && setup.length + PL.length === 0 ? 1 : 0) &&
    moves.every((value) => isPass(value) || (value.length === 2 && sgfPoints(value, size).length === 1)) &&
    setup.every((points) => points.length > 0) &&
    new Set(setup.flat()).size === setup.flat().length &&
    PL.every((value) => value === "B" || value === "W") &&
    !(node.parent && Object.keys(ROOT_VALUES).some((name) => name in node.data))
  );
}

function replays(game: Game, budget: { nodes: number }): boolean {
  const { suicide } = termsOf(game.root);
  const pending = [{ node: game.root, before: emptyPosition(game.size) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, before } = next;
    if (--budget.nodes < 0 || !isWellWritten(node, game.size)) return false;
    const play = playAt(node, game.size);
    if (play && illegality(before.board, play, suicide)) return false;
    const after = advance(before, node);
    if (after.edited && !after.board.isValid()) return false;
    for (const child of node.children) pending.push({ node: child, before: after });
  }
  return true;
}
