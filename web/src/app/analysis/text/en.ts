/** The English words, which the other languages follow. */

import { count } from "../../../common/format";

export default {
  chances: (player: string) => `${player}’s chances`,
  longer: "Think longer",
  table: (player: string) => `Best moves for ${player}`,
  columns: { move: "Move", change: "Points", lead: "Score", winrate: "Wins", visits: "Visits", prior: "Policy" },
  play: (move: string) => `Play ${move}`,
  thinking: "Thinking…",
  paused: "Analysis is paused.",
  waiting: "Moves appear here once the engine is ready.",
  hint: "Step through the game, or try a move on the board.",
  lost: (player: string, move: string, points: string) => `${player}’s ${move} lost ${points} points.`,
  agreed: (player: string, move: string) => `${player}’s ${move} was the engine’s choice.`,
  better: (move: string) => `The engine prefers ${move}.`,
  basis: (visits: number, few: boolean) => `Judged on ${few ? "only " : ""}${count(visits, "visit")}.`,
  checked: "Checked by a strong network.",
  uncertain: "A deeper look may disagree.",
  why: "Why?",
  region: {
    name: "Life and death",
    firstCorner: "Choose one corner of the region.",
    secondCorner: "Now choose the opposite corner.",
    advice: "Both players will stay inside it. Include the group, its outer liberties and its ways out.",
    drop: "Whole board",
    after: (player: string, move: string, visits: number) => `After ${player}’s ${move}, on ${count(visits, "visit")}:`,
    fates: {
      alive: (stones: number) => `${count(stones, "stone")} alive`,
      unsettled: (stones: number) => `${count(stones, "stone")} unsettled`,
      dead: (stones: number) => `${count(stones, "stone")} dead`,
    },
    otherFirst: "Pass to see what happens if the other side plays first.",
  },
  ranks: {
    heading: "What people would play",
    rank: "Rank",
    name: (rank: string) => rank.replace("k", " kyu").replace("d", " dan"),
  },
};
