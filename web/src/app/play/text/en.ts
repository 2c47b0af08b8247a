import type { Player } from "../../../engine/types";
import { count } from "../../text/format";

const players = { B: "Black", W: "White" };

export default {
  newGame: "New game",
  size: "Board size",
  colour: "Your colour",
  colours: {
    B: "I play Black",
    W: "I play White",
    either: "Either",
  },
  strength: "Opponent",
  levels: ["Beginner", "Easy", "Moderate", "Tough", "Strong", "Full strength"],
  rank: (rank: string) => `Human style, ${rank.replace("k", " kyu").replace(/d$/, " dan")}`,
  levelsNote:
    "The levels are not ranks. For an opponent that imitates a rank, load a human-style network in the settings.",
  handicap: "Handicap",
  stones: (stones: number) => count(stones, "stone"),
  none: "None",
  clock: "Clock",
  timeControl: (minutes: number, periods: number, seconds: number) => `${minutes} min, then ${periods} × ${seconds} s`,
  periods: (periods: number) => count(periods, "period"),
  start: "Start the game",
  you: "You",
  engineName: (strength: number | string) => `${typeof strength === "number" ? "Level" : "AI"} ${strength}`,
  waiting: "Waiting for the engine…",
  paused: "Paused",
  thinking: "Thinking…",
  yourTurn: "Your turn",
  notYourTurn: "It is not your turn yet.",
  passed: (player: Player) => `${players[player]} passed. Pass too, to count the game.`,
  undo: "Undo",
  resign: "Resign",
  resignQuestion: "Resign this game?",
  playOn: "Play on",
  counting: "Counting…",
  countingHint: "Faint stones are counted as dead. If one is wrong, choose it on the board, and the score follows.",
  sums: {
    territory: "Territory",
    stones: "Stones",
    prisoners: "Prisoners",
    komi: "Komi",
    total: "Total",
  },
  accept: "Accept the score",
  review: "Review this game",
  results: {
    byPoints: (winner: Player, points: number) => `${players[winner]} wins by ${count(points, "point")}`,
    byResignation: (winner: Player) => `${players[winner]} wins by resignation`,
    onTime: (winner: Player) => `${players[winner]} wins on time`,
    draw: "A draw",
    none: "No result: the position kept repeating",
  },
};
