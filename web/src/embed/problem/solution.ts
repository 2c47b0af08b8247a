/** What a record says about its problem: the lines that it has, and which of them are right. */

import type { Player } from "../../engine/types";
import type { Game } from "../../record/game";
import type { Place } from "../../record/points";
import { playAt, SETUP_SIGNS } from "../../record/position";
import { type GameNode, nodesOf, pathTo } from "../../record/tree";

export interface Step {
  readonly place: Place;
  readonly node: GameNode;
}

export interface Line {
  /** The players take turns, the solver first. */
  readonly steps: readonly Step[];
  readonly isRight: boolean;
}

/** A word counts where it passes a verdict, and not in "the right side", "the correct move is A" or "Correct?". */
const RIGHT = [
  /\b(RIGHT|CORRECT)/,
  /(?<=^|[.!\n]\s*|\b(is|'s|also|this is the) )(correct|right|solution|solved|success)( answer| solution| move)?\s*(?=$|[^\w\s?]|\d|\n)/i,
  /(正解|正确|正確|成功|정답|성공)(?![は是在为為은的?？吗嗎か])/,
];
const WRONG = [
  /\b(WRONG|NOTTHIS)/,
  /(?<=^|[.!\n]\s*|\b(is|'s|this) )(wrong|incorrect|not (correct|right)|fail(s|ed|ure)?|mistake)\b(?!\s*\?)/i,
  /(不正[解确確]|不成功|失[败敗]|错误|錯誤|실패|오답)(?![?？吗嗎か])/,
];
/** goproblems.com's instructions to its player. */
const INSTRUCTIONS = /\b(RIGHT|CHOICE|FORCE|NOTTHIS)+\b/g;
/** An unmarked line that is longer than this is a game, and no solution. */
const LONGEST_SOLUTION = 30;

export function commentOn({ data: { N = [], C = [] } }: GameNode): string {
  return [...N, ...C].join("\n").replace(INSTRUCTIONS, "").trim();
}

/** Whether the node says that its line is right, or wrong. */
function markOn({ data }: GameNode, solver: Player): boolean | undefined {
  const text = [...(data.N ?? []), ...(data.C ?? [])].join("\n").trim();
  const first = (patterns: RegExp[]) => Math.min(...patterns.map((each) => each.exec(text)?.index ?? Infinity));
  const [right, wrong] = [first(RIGHT), first(WRONG)];
  if (right !== wrong) return right < wrong;
  if (data.WV || (data[solver] && data.BM)) return false;
  if (data[solver] && data.TE) return true;
  return data.GB || data.GW ? !!data[`G${solver}`] : undefined;
}

/**
 * The lines that the record passes a verdict on, the right ones first.
 *
 * A mark holds until the solver leaves its line. Where some line is marked right, the unmarked ones are wrong.
 * Where none is, the first unmarked line is the solution, and the others are left to the engine.
 */
export function linesFrom(game: Game, start: GameNode, isRecorded: (node: GameNode) => boolean): Line[] {
  const { toPlay: solver, moveNumber } = game.positionAt(start);
  const depth = pathTo(start).length;
  const ends = [...nodesOf(start)].filter((node) => isRecorded(node) && !node.children.some(isRecorded));
  const read = ends.map((end) => readLine(game, pathTo(end).slice(depth), solver)).filter(({ steps }) => steps[0]);
  const hasRight = read.some(({ mark }) => mark);
  const first = read.find(({ mark }) => mark === undefined);
  const assumed = !hasRight && moveNumber === 0 && first && first.steps.length <= LONGEST_SOLUTION ? first : undefined;
  return read
    .filter((line) => line.mark !== undefined || line === assumed || (hasRight && !line.leftMark))
    .map((line) => ({ steps: line.steps, isRight: line.mark ?? line === assumed }))
    .sort((a, b) => Number(b.isRight) - Number(a.isRight));
}

function readLine(game: Game, nodes: readonly GameNode[], solver: Player) {
  const steps: Step[] = [];
  let mark: boolean | undefined;
  let leftMark = false;
  for (const node of nodes) {
    const play = playAt(node, game.size);
    const isSolvers = play?.player === solver;
    const isOutOfTurn = play && isSolvers !== (steps.length % 2 === 0);
    if (isOutOfTurn || SETUP_SIGNS.some(([property]) => node.data[property])) break;
    if (mark && isSolvers && node.parent?.children[0] !== node) [mark, leftMark] = [undefined, true];
    mark = markOn(node, solver) ?? mark;
    if (play) steps.push({ place: play.place, node });
  }
  return { steps, mark, leftMark };
}

/** The line that these moves are on: a right one if there is one, and else one that goes on. */
export function lineAfter(lines: readonly Line[], places: readonly Place[]): Line | undefined {
  const matching = lines.filter(({ steps }) => places.every((place, index) => steps[index]?.place === place));
  const [first] = matching;
  return first?.isRight ? first : (matching.find(({ steps }) => steps[places.length]) ?? first);
}
