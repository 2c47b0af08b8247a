import { count } from "../../../common/format";

export default {
  link: (move: number) => (move ? `Link to move ${move}` : "Link to this game"),
  linkLabel: "Link",
  copy: "Copy link",
  copied: "The link is on the clipboard.",
  copyByHand: "The browser refused the clipboard. The link is selected: copy it from there.",
  private: "The game is inside the link. Nothing is uploaded.",
  long: (length: number) =>
    `The game is inside the link, which has ${count(length, "character")}. Some chat programs cut so long a link.`,
  tooLong: "This record is too large for a link. Share the SGF file instead.",
  bare: "Leave out comments and variations",
  download: "Download",
  files: {
    sgf: "The game",
    annotated: "The game with its review",
    report: "Review report",
    picture: "Picture of the board",
  },
  making: "Making it…",
  needsReview: "Review the game first, to download its review.",
  failed: (reason: string) => `The file could not be made: ${reason}`,
};
