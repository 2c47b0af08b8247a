/** The table of each player's losses by phase. */

import { text } from "../text";
import { findings } from "./findings";
import { words } from "./text";

const PLAYERS = ["B", "W"] as const;
const PHASES = ["opening", "middle", "endgame"] as const;

/** Where in the game each player's points went. */
export function Phases() {
  const players = findings.value?.players;
  const reached = PHASES.filter((phase) => PLAYERS.some((player) => players?.[player][phase].moves));
  if (!players || reached.length === 0) return null;
  const most = Math.max(1, ...PLAYERS.flatMap((player) => PHASES.map((phase) => players[player][phase].pointsLost)));
  return (
    <section class="card phases">
      <table>
        <caption>{words.phases.heading}</caption>
        <thead>
          <tr>
            <td />
            {PLAYERS.map((player) => (
              <th key={player} scope="col">
                {text.players[player]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {reached.map((phase) => (
            <tr key={phase}>
              <th scope="row">{words.phases[phase]}</th>
              {PLAYERS.map((player) => {
                const { pointsLost, mistakes } = players[player][phase];
                return (
                  <td key={player} style={{ "--share": pointsLost / most }}>
                    <strong>{Math.round(pointsLost)}</strong>{" "}
                    <span class="muted small">{mistakes > 0 && words.phases.mistakes(mistakes)}</span>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
