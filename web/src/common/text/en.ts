/** The words that the app and the embedded board both use. */

import type { Player } from "../../engine/types";
import { count } from "../format";

const players: Record<Player, string> = { B: "Black", W: "White" };
const move = (vertex: string) => (vertex === "pass" ? "Pass" : vertex);

export default {
  players,
  move,
  retry: "Try again",
  board: {
    label: (width: number, height: number, position: string) => `Go board, ${width} by ${height}. ${position}`,
    start: (toPlay: Player) => `Start. ${players[toPlay]} to play.`,
    position: (number: number, player: Player, vertex: string) => `Move ${number}: ${players[player]} ${move(vertex)}.`,
    unmoved: (number: number, toPlay: Player) => `After move ${number}. ${players[toPlay]} to play.`,
    point: (vertex: string, stone: Player | undefined) => `${vertex}, ${stone ? players[stone] : "empty"}`,
    tapAgain: "Tap again to play there.",
    illegal: {
      occupied: (vertex: string) => `There is already a stone at ${vertex}.`,
      ko: (vertex: string) => `${vertex} would retake the ko at once. Play elsewhere first.`,
      suicide: (vertex: string) => `${vertex} would be suicide: it has no liberty and captures nothing.`,
      repetition: (vertex: string) => `${vertex} would repeat an earlier position, which these rules forbid.`,
    },
  },
  turn: {
    inUse: (player: Player, assumed: boolean) => `${players[player]} to play${assumed ? " (assumed)" : ""}`,
    switchTo: (player: Player) => `Switch to ${players[player]}`,
  },
  steps: {
    label: "Moves",
    first: "First move",
    backTen: "Back ten moves",
    back: "Previous move",
    forward: "Next move",
    forwardTen: "Forward ten moves",
    last: "Last move",
    pass: "Pass",
    branches: "Continues with",
    unnamedBranch: (index: number) => `Branch ${index + 1}`,
    inVariation: "You are in a variation.",
    backToGame: "Back to the game",
  },

  stages: {
    download: "Downloading",
    python: "Starting Python",
    network: "Reading the network",
    graph: "Preparing the network",
    ready: "Finishing",
  },

  stronger: {
    offer: (size: string) => `Use the strong network (${size} download)`,
    why: "The quick network can miss a whole fight. A much stronger one can check its answers.",
    downloading: (loaded: string, size: string) => `Downloading the strong network: ${loaded} of ${size}`,
    loading: "Preparing the strong network…",
    failed: (reason: string) => `The strong network could not be used, so the quick one does the work: ${reason}`,
    missing: "This site does not carry the strong network.",
  },

  chart: {
    graph: "Score and win rate through the game",
    score: "Score",
    winrate: "Black’s win rate",
  },

  playing: {
    levels: ["Beginner", "Easy", "Moderate", "Tough", "Strong", "Full strength"],
    thinking: "Thinking…",
    yourTurn: "Your turn",
    notYourTurn: "It is not your turn yet.",
    passed: (player: Player) => `${players[player]} passed. Pass too, to count the game.`,
    undo: "Undo",
    counting: "Counting…",
    countingHint: "Faint stones are counted as dead. If one is wrong, choose it on the board, and the score follows.",
    results: {
      byPoints: (winner: Player, points: number) => `${players[winner]} wins by ${count(points, "point")}`,
      byResignation: (winner: Player) => `${players[winner]} wins by resignation`,
      onTime: (winner: Player) => `${players[winner]} wins on time`,
      draw: "A draw",
      none: "No result: the position kept repeating",
    },
  },
};
