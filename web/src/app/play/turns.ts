/** Taking turns: the user's moves, the engine's answers, the clocks, and taking a move back. */

import { batch, computed, effect, signal } from "@preact/signals";
import { COURTESY_MILLISECONDS } from "../../common/analyst";
import { ask } from "../../engine/requests/play";
import type { Engine, Query } from "../../engine/types";
import { addChild, combined, endLineAt, removeNode, setProperties } from "../../record/edits";
import type { Edit } from "../../record/history";
import { fromGtp, type Place, toGtp } from "../../record/points";
import { opponent, playAt } from "../../record/position";
import type { GameNode } from "../../record/tree";
import { hidden, launch, resumeEngine, working } from "../state/analysis";
import { refuses } from "../state/moves";
import { say } from "../state/notices";
import { edit, game, goTo, mainLine, node } from "../state/study";
import { text } from "../text";
import { afresh, run } from "./clock";
import { changeMatch, gameSoFar, isHumansTurn, lastNode, match, stage, toPlay } from "./match";
import { settingUp } from "./setup";
import { words } from "./text";

const TICK_MILLISECONDS = 1000;

const ruling = signal<{ at: GameNode; legal: readonly number[] } | undefined>(undefined);
const wish = signal<{ at: GameNode; point: number } | undefined>(undefined);

/** A stone of the user's that waits for the engine to say that it is legal. */
export const waitingStone = computed(() => (wish.value?.at === lastNode.value ? wish.value.point : undefined));
const isUnderWay = computed(() => stage.value === "playing" && !settingUp.value);

/** Plays the user's move. */
export function playHuman(place: Place): void {
  if (!isUnderWay.value) return;
  const at = lastNode.value;
  resumeEngine();
  if (node.value !== at) goTo(at);
  else if (!isHumansTurn.value) say(words.notYourTurn);
  else if (place === null) play(place);
  else if (refuses(place)) return;
  else if (ruling.value?.at !== at) wish.value = { at, point: place };
  else if (ruling.value.legal.includes(place)) play(place);
  else say(text.board.illegal.repetition(toGtp(place, game.value.size)));
}

function play(place: Place): void {
  tick();
  if (stage.value !== "playing") return;
  batch(() => {
    edit(addChild(lastNode.value, game.value.moveData(lastNode.value, place)));
    beginTurn();
  });
}

function beginTurn(): void {
  const { time } = match.value ?? {};
  const clocks = time && { ...time, B: afresh(time.B, time.control), W: afresh(time.W, time.control) };
  changeMatch({ dead: undefined, ...(clocks && { time: clocks }) });
  wish.value = undefined;
}

/** The first end of a game stands: the clock may run out while a resignation is being confirmed. */
export function finish(result: string, ...more: Edit[]): void {
  if (stage.value !== "over") edit(combined(setProperties(game.value.root, { RE: [result] }, lastNode.value), ...more));
}

/** Ends the game with the user's resignation. */
export function resign(): void {
  tick();
  if (match.value) finish(`${opponent(match.value.human)}+R`);
}

const lastOwnMove = computed(() =>
  mainLine.value.findLast((at) => playAt(at, game.value.size)?.player === match.value?.human),
);
export const canTakeBack = computed(() => !!lastOwnMove.value);

/** Back to before the user's last move, also from the count. Any variations there stay, but cannot become the game. */
export function takeBack(): void {
  const removal = lastOwnMove.value && removeNode(lastOwnMove.value);
  if (!removal || stage.value === "over") return;
  batch(() => {
    edit(removal);
    if (removal.cursor.children.length > 0) edit(endLineAt(removal.cursor));
    beginTurn();
  });
}

async function takeTurn(engine: Engine, query: Query, stop: AbortSignal): Promise<void> {
  const [at, now] = [lastNode.value, match.value];
  const { legal, isVoid } = await ask(engine, "ruling", query, {}, stop);
  if (isVoid) return finish("Void");
  if (isHumansTurn.value || !now) {
    const point = waitingStone.value;
    ruling.value = { at, legal };
    wish.value = undefined;
    if (point !== undefined) playHuman(point);
    return;
  }
  const seconds = now.time && now.time.control.period / 2;
  const move = await ask(engine, "move", query, { strength: now.strength, seconds }, stop);
  if (move === "resign") finish(`${now.human}+R`);
  else play(fromGtp(move, game.value.size));
}

/** Has the engine rule on each position, and move in its turn. Returns what stops it. */
export function takeTurns(): () => void {
  return effect(() => {
    const [engine, query] = [working.value, gameSoFar.value];
    if (!engine || !query || !isUnderWay.value) return undefined;
    return launch((stop) => takeTurn(engine, query, stop), isHumansTurn.value ? 0 : COURTESY_MILLISECONDS);
  });
}

/** When the running clock was last read. */
let readAt: number | undefined;
const isTimed = computed(() => !!match.value?.time);

function tick(): void {
  const time = match.value?.time;
  if (!time || readAt === undefined) return;
  const now = performance.now();
  const clock = run(time[toPlay.value], time.control, (now - readAt) / 1000);
  readAt = now;
  changeMatch({ time: { ...time, [toPlay.value]: clock } });
  // The engine's slowness is the device's, or its failure, and is no way to win a game.
  if (clock.periods === 0 && isHumansTurn.value) finish(`${opponent(toPlay.value)}+T`);
}

/** They stand while the game is paused or out of sight, and while the engine is not there to play. */
export function runClocks(): () => void {
  return effect(() => {
    if (!(isTimed.value && isUnderWay.value && working.value) || hidden.value) return undefined;
    lastNode.value;
    readAt = performance.now();
    const timer = setInterval(tick, TICK_MILLISECONDS);
    return () => {
      clearInterval(timer);
      readAt = undefined;
    };
  });
}
