import type { Player } from "../../../engine/types";
import en from "../../text/en";
import { count } from "../../text/format";

const { players, move } = en;

export const words = {
  analysis: {
    label: "Analysis",
    pause: "Pause",
    resume: "Resume",
    score: "Score",
    winrate: (player: Player) => `${players[player]}’s chances`,
    visits: "Visits",
    unknown: "–",
    longer: "Think longer",
    failed: (reason: string) => `The analysis stopped: ${reason}`,
    table: (player: Player) => `Best moves for ${players[player]}`,
    columns: { move: "Move", change: "Points", lead: "Score", winrate: "Wins", visits: "Visits", prior: "Policy" },
    play: (vertex: string) => `Play ${move(vertex)}`,
    thinking: "Thinking…",
    paused: "Analysis is paused.",
    waiting: "Moves appear here once the engine is ready.",
  },
  review: {
    label: "Score and win rate through the game",
    score: "Score",
    winrate: "Black’s win rate",
    progress: (done: number, total: number, visits: number) => `${done} of ${total} positions, ${visits} visits each`,
    done: (visits: number) => `${visits < 100 ? "A rough look: only " : ""}${count(visits, "visit")} a move`,
    deeper: "Look deeper",
    previous: "Previous mistake",
    next: "Next mistake",
    mistakes: (number: number) => (number ? count(number, "mistake") : "No mistakes found"),
    noneFurther: (finished: boolean) => (finished ? "No more mistakes that way." : "No more mistakes that way so far."),
    upcoming: (player: Player, vertex: string, points: number) =>
      `${players[player]}’s next move, ${move(vertex)}, loses ${points.toFixed(1)} points.`,
    lost: (player: Player, vertex: string, points: number) =>
      `${players[player]}’s ${move(vertex)} lost ${points.toFixed(1)} points.`,
    agreed: (player: Player, vertex: string) => `${players[player]}’s ${move(vertex)} was the engine’s choice.`,
    better: (vertex: string) => `The engine prefers ${move(vertex)}.`,
    basis: (visits: number) => `Judged on ${visits < 100 ? "only " : ""}${count(visits, "visit")}.`,
    hint: "Step through the game, or try a move on the board.",
  },
};
