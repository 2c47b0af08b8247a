/** A review's findings. They are plain JSON, and the same as `pyengine review` writes. Points are GTP's vertices. */

import type { CallOptions, Player } from "./types";

export interface ReviewOptions extends CallOptions {
  /** The budget, as an average for each position. It includes what `resume` has had. 50 if there is no `seconds`. */
  visits?: number;
  /** The same in time. With both, the review ends at the first that it reaches. */
  seconds?: number;
  /** Any earlier findings. What still holds for this game and network is kept, and `warnings` says what was not. */
  resume?: Findings;
  /** For `human`: "20k" to "9d", or a `humanSLProfile`. By default the config's, or each player's in the record. */
  rank?: string;
}

export interface Findings {
  version: 1;
  /** As in `engine.info`. */
  model: string;
  /** Columns, rows. */
  size: [number, number];
  /** What the positions were judged by: KataGo's name for the rules, or its list of options. */
  rules: string;
  komi: number;
  /** The number of handicap stones. Absent from the first release's findings. */
  handicap?: number;
  /** True in the last item only, once the budget is spent. */
  done: boolean;
  /** The share of the budget that is spent, from 0 to 1. */
  progress: number;
  /** All that were made. */
  visits: number;
  /** How deep it has looked, in the unit of the option `visits`. */
  visitsPerMove: number;
  seconds: number;
  warnings: ReviewWarning[];
  /** `turns[n]` is the position after n moves of the main line, or null until it has been looked at. */
  turns: (ReviewedTurn | null)[];
  /** `moves[n]` is move n + 1, which leads from `turns[n]` to `turns[n + 1]`. */
  moves: ReviewedMove[];
  /** Up to five for each player, the most decisive first. */
  keyMistakes: KeyMistake[];
  players: Record<Player, PlayerSummary>;
  /** For `resume`. Keep it, and do not read it. */
  state: unknown;
}

export interface ReviewWarning {
  /** More may be added. Show `message` for a code that you do not know. */
  code:
    | "rules-assumed"
    | "komi-assumed"
    | "game-changed"
    | "other-network"
    | "other-settings"
    | "damaged-findings"
    | "out-of-time"
    | "no-human-network"
    | "no-rank";
  /** In English. */
  message: string;
}

export interface ReviewedTurn {
  /** In points. */
  blackLead: number;
  blackWinrate: number;
  visits: number;
}

/** On 19x19, up to move 50, up to move 150, and the rest. Other boards go by their area. */
export type Phase = "opening" | "middle" | "endgame";

export interface ReviewedMove {
  color: Player;
  move: string;
  phase: Phase;
  /** Null until the positions before and after it have been looked at. */
  loss: Loss | null;
}

/** What a move cost its player, against the best move. */
export interface Loss {
  /** Never negative. A mistake starts at 3. */
  points: number;
  /** From 0 to 1. */
  winrate: number;
  /** In points: a much longer search usually agrees within this. */
  error: number;
  /** Of the positions before and after the move. */
  visits: number;
  /** Whether a longer search could well put the move on the other side of 3 points. */
  uncertain: boolean;
  /** The move itself, if none better was found. */
  best: string;
}

export interface KeyMistake extends ReviewedMove {
  /** Counted from 1. */
  number: number;
  loss: Loss;
  /** Starts with `loss.best`, in place of the move. The players take turns. */
  betterLine: string[];
  /** Starts with the opponent's answer to the move. */
  punishment: string[];
  /**
   * "own-group": one of the player's groups suffered. "their-group": one of the opponent's got off. Otherwise
   * "elsewhere" if the best move was far away, "local" if it was near, or "pass" if either move is a pass.
   */
  theme: "own-group" | "their-group" | "elsewhere" | "local" | "pass";
  /** The numbers of the player's other mistakes that missed the same best move at about the same time. */
  repeats: number[];
  /** Null until it has been worked out. */
  ownership: OwnershipShift | null;
  /** How often a player of that rank plays the best move, and the move played. It needs a human-style network. */
  human: { rank: string; best: number; played: number } | null;
}

export type Area =
  "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";

/** Who will own the board after the move, against who would have after the best move. */
export interface OwnershipShift {
  /** Where the player lost most. Null if the loss is spread thinly. */
  area: Area | null;
  /** Lost in that area. Gains elsewhere may offset some of it, so it can exceed `loss.points`. */
  points: number;
  /** The area's points. */
  vertices: string[];
  /** For each point, row by row from the top left: from -2, all lost by the player, to 2, all gained. */
  change: number[];
  /** Those that changed status, the largest first. */
  groups: GroupChange[];
}

export type GroupStatus = "alive" | "unsettled" | "dead";

export interface GroupChange {
  color: Player;
  stones: string[];
  /** With the best move. */
  before: GroupStatus;
  /** With the move played. */
  after: GroupStatus;
}

export type PlayerSummary = Record<Phase | "total", LossTally>;

export interface LossTally {
  /** Those that have a `loss` so far. */
  moves: number;
  pointsLost: number;
  mistakes: number;
}
