/** The English words, which the other languages follow. */

import { count } from "../../../common/format";
import common from "../../../common/text/en";

export default {
  ...common.playing,
  newGame: "New game",
  size: "Board size",
  colour: "Your colour",
  colours: {
    B: "I play Black",
    W: "I play White",
    either: "Either",
  },
  strength: "Opponent",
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
  resign: "Resign",
  resignQuestion: "Resign this game?",
  playOn: "Play on",
  sums: {
    territory: "Territory",
    stones: "Stones",
    prisoners: "Prisoners",
    tax: "Group tax",
    button: "Button",
    handicap: "For the handicap",
    komi: "Komi",
    total: "Total",
  },
  accept: "Accept the score",
  review: "Review this game",
};
