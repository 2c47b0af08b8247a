/** The layers of a position and its analysis, bottom to top. */

import { settledOwnership } from "../record/constants.json";
import { type Annotation, at, colour, Label, type Layer, onStone, STONE_RADIUS, square } from "./drawing";
import type { Bounds, Candidate, Continuation, Dot, Sign } from "./types";

const WASH_LEVELS = 8;
const GAP_AT_CUT = 0.95;
const SMALLEST_POLICY = 0.005;

function starLines(side: number): number[] {
  if (side < 7) return [];
  const edge = side >= 12 ? 3 : 2;
  return side % 2 && side >= 15 ? [edge, (side - 1) / 2, side - 1 - edge] : [edge, side - 1 - edge];
}

/** The lines and the star points. */
export function Grid({ width, height }: Layer & { height: number }) {
  const rows = Array.from({ length: height }, (_, y) => `M0 ${y}H${width - 1}`);
  const columns = Array.from({ length: width }, (_, x) => `M${x} 0V${height - 1}`);
  const stars = starLines(width).flatMap((x) => starLines(height).map((y) => `M${x} ${y}h0`));
  if (width % 2 && height % 2 && Math.min(width, height) >= 5) stars.push(`M${(width - 1) / 2} ${(height - 1) / 2}h0`);
  return (
    <g class="grid">
      <path d={rows.join("") + columns.join("")} />
      <rect width={width - 1} height={height - 1} />
      <path class="stars" d={stars.join("")} />
    </g>
  );
}

/** They stand at the board's real edges, and at a cut only where that direction shows no edge. */
export function Coordinates(props: { columns: readonly string[]; height: number; shown: Bounds }) {
  const { left, top, right, bottom } = props.shown;
  const rows = Array.from({ length: bottom - top + 1 }, (_, below) => props.height - top - below);
  function sides(first: number, last: number, lines: number, gap: number): number[] {
    const edges = [first === 0 && first - gap, last === lines - 1 && last + gap].filter((side) => side !== false);
    return edges.length > 0 ? edges : [first - GAP_AT_CUT];
  }
  return (
    <g class="coordinates">
      {sides(top, bottom, props.height, 0.82).map((y) =>
        props.columns.slice(left, right + 1).map((name, across) => (
          <Label key={name} x={left + across} y={y} size={0.34}>
            {name}
          </Label>
        )),
      )}
      {sides(left, right, props.columns.length, 0.84).map((x) =>
        rows.map((name, below) => (
          <Label key={name} x={x} y={top + below} size={0.34}>
            {name}
          </Label>
        )),
      )}
    </g>
  );
}

/** One path for each level of ownership, which repaints much faster than a shape for each point. */
export function Wash({ width, ownership, filter }: Layer & { ownership: readonly number[]; filter: string }) {
  const paths = new Map<number, string>();
  ownership.forEach((value, point) => {
    const level = Math.round(value * WASH_LEVELS);
    if (level) paths.set(level, (paths.get(level) ?? "") + square(point, width));
  });
  return (
    <g class="wash" filter={filter}>
      {[...paths].map(([level, path]) => (
        <path key={level} class={colour(level)} d={path} fill-opacity={Math.abs(level) / WASH_LEVELS} />
      ))}
    </g>
  );
}

/** The stones. */
export function Stones(
  props: Layer & { stones: readonly number[]; dead: ReadonlySet<number> | undefined; id: string },
) {
  const { width, stones, dead, id } = props;
  const placed = stones.flatMap((sign, point) => (sign ? [{ sign, point }] : []));
  return (
    <g>
      {/* One path for all would have the whole board repainted at every move. */}
      <g class="shadows">
        {placed.map(
          ({ point }) =>
            !dead?.has(point) && <circle key={point} cx={0.03} cy={0.05} r={0.49} transform={at(point, width)} />,
        )}
      </g>
      {placed.map(({ sign, point }) => (
        <circle
          key={point}
          class={`stone ${colour(sign)}${dead?.has(point) ? " taken" : ""}`}
          r={STONE_RADIUS}
          transform={at(point, width)}
          fill={`url(#${id}-${colour(sign)})`}
        />
      ))}
    </g>
  );
}

/** The marks on dead stones. */
export function DeadMarks(props: Annotation & { ownership: readonly number[] }) {
  const dead = props.stones.flatMap((sign, point) =>
    sign * (props.ownership[point] ?? 0) < -settledOwnership ? [{ sign, point }] : [],
  );
  return (
    <g class="dead">
      {dead.map(({ sign, point }) => (
        <path
          key={point}
          class={colour(-sign)}
          d="M-.15-.15h.3v.3h-.3z"
          transform={onStone(point, props.width, props.numbers)}
        />
      ))}
    </g>
  );
}

/** The dots that grade moves. */
export function Dots({ width, dots }: Layer & { dots: readonly Dot[] }) {
  return (
    <g class="dots">
      {dots.map(({ point, grade }) => (
        <circle key={point} class={`grade-${grade}`} r={0.13 + 0.015 * grade} transform={at(point, width)} />
      ))}
    </g>
  );
}

/** The numbers on stones. */
export function Numbers(props: Layer & { stones: readonly number[]; numbers: ReadonlyMap<number, number> }) {
  return (
    <g class="numbers">
      {[...props.numbers].map(([point, number]) => {
        const sign = props.stones[point];
        return sign ? (
          <Label
            key={point}
            class={colour(-sign)}
            x={point % props.width}
            y={Math.floor(point / props.width)}
            size={number > 99 ? 0.38 : 0.5}
          >
            {number}
          </Label>
        ) : null;
      })}
    </g>
  );
}

/** The mark on the last move. */
export function LastMove({ width, point, sign }: Layer & { point: number; sign: number }) {
  return <circle class={`last-move ${colour(-sign)}`} r={0.28} transform={at(point, width)} />;
}

/** The network's policy, point by point. */
export function Policy({ width, policy }: Layer & { policy: readonly number[] }) {
  const highest = Math.max(...policy);
  const likely = policy.flatMap((value, point) => (value >= SMALLEST_POLICY ? [{ value, point }] : []));
  return (
    <g class="policy">
      {likely.map(({ value, point }) => (
        <g key={point} transform={at(point, width)}>
          <circle r={0.46} fill-opacity={0.45 + 0.55 * Math.sqrt(value / highest)} />
          <Label size={0.33}>{`${Math.round(value * 100)}%`}</Label>
        </g>
      ))}
    </g>
  );
}

/** The engine's candidate moves, with their figures. */
export function Candidates({ width, candidates }: Layer & { candidates: readonly Candidate[] }) {
  return (
    <g>
      {candidates.map(({ point, grade, best, lines }) => (
        <g
          key={point}
          data-testid="candidate"
          class={`candidate grade-${grade}${best ? " best" : ""}${lines ? "" : " faint"}`}
          transform={at(point, width)}
        >
          <circle r={lines ? 0.46 : 0.17} />
          {lines && (
            <Label y={lines[1] ? -0.12 : 0} size={lines[1] ? 0.33 : lines[0].length > 1 ? 0.36 : 0.6}>
              {lines[0]}
            </Label>
          )}
          {lines?.[1] && (
            <Label class="minor" y={0.19} size={0.26}>
              {lines[1]}
            </Label>
          )}
        </g>
      ))}
    </g>
  );
}

/** The moves that the record goes on with. */
export function Continuations({ width, moves }: Layer & { moves: readonly Continuation[] }) {
  return (
    <g class="continuations">
      {moves.map(({ point, sign, main }) => (
        <circle key={point} class={`${colour(sign)}${main ? "" : " aside"}`} r={0.53} transform={at(point, width)} />
      ))}
    </g>
  );
}

/** The faint stone at the point that is aimed at. */
export function Ghost({ width, point, sign }: Layer & { point: number; sign: Sign }) {
  return <circle class={`ghost ${colour(sign)}`} r={STONE_RADIUS} transform={at(point, width)} />;
}
