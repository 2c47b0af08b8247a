/** The English words, which the other languages follow. */

import type { Player } from "../../../engine/types";

const players = { B: "Black", W: "White" };

export default {
  toolsLabel: "What a click does",
  tools: {
    move: "Play moves",
    black: "Add black stones",
    white: "Add white stones",
    erase: "Erase a mark or a stone",
    triangle: "Triangle",
    square: "Square",
    circle: "Circle",
    cross: "Cross",
    letter: "Letters",
    number: "Numbers",
  },
  noLiberty: "Some stones have no liberty.",
  turnLabel: "Whose turn",
  toPlay: (player: Player) => `${players[player]} to play`,
  undo: "Undo",
  redo: "Redo",
  tree: "Variation tree",
  makeMain: "Make main line",
  deleteFromHere: "Delete from here",
  deleted: "Deleted. Undo brings it back.",
  commentHint: "Comment on this position",
  info: {
    heading: "Game information",
    PB: "Black",
    BR: "Black’s rank",
    PW: "White",
    WR: "White’s rank",
    RE: "Result",
    DT: "Date",
    GN: "Title",
    EV: "Event",
    PC: "Place",
  },
};
