import { useId } from "preact/hooks";
import { type Handlers, useGestures } from "./gestures";
import * as Layer from "./layers";
import * as Markup from "./markup";
import type { Candidate, Continuation, Dot, Mark, Region, Sign } from "./types";

export interface BoardProps extends Handlers {
  width: number;
  height: number;
  /** The accessible name. */
  label: string;
  /** For each point: 1 for Black, -1 for White, 0 if it is empty. */
  stones: readonly number[];
  /** The names of the columns. Without them no coordinates are drawn. */
  columns?: readonly string[] | undefined;
  lastMove?: number | undefined;
  numbers?: ReadonlyMap<number, number> | undefined;
  /** For each point, from 1 for Black's to -1 for White's. */
  ownership?: readonly number[] | undefined;
  /** A probability for each point. */
  policy?: readonly number[] | undefined;
  candidates?: readonly Candidate[] | undefined;
  continuations?: readonly Continuation[] | undefined;
  dots?: readonly Dot[] | undefined;
  ghost?: { point: number; sign: Sign } | undefined;
  marks?: readonly Mark[] | undefined;
  /** Stones that are counted as captured, which are drawn faint. */
  dead?: ReadonlySet<number> | undefined;
  /** For each point of a scored game: 1 for Black's, -1 for White's, 0 to leave it unmarked. */
  territory?: readonly number[] | undefined;
  /** Points to draw the eye to. */
  highlight?: readonly number[] | undefined;
  /** What lies outside it is dimmed. */
  region?: Region | undefined;
}

/** Draws a position and reports what the user does. It fills its parent as far as its shape allows. */
export function Board(props: BoardProps) {
  const { width, height, stones, ownership, lastMove } = props;
  const id = useId();
  const { cursor, listeners } = useGestures(props, lastMove);
  const margin = props.columns ? 1.25 : 0.7;
  const frame = { x: -margin, y: -margin, width: width - 1 + 2 * margin, height: height - 1 + 2 * margin };
  return (
    <svg
      class="board"
      role={props.onPoint ? "application" : "img"}
      tabindex={props.onPoint && 0}
      aria-label={props.label}
      viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
      {...listeners}
    >
      <Paints id={id} frame={frame} />
      <rect {...frame} rx={frame.width / 90} fill={`url(#${id}-wood)`} />
      {ownership && <Layer.Wash width={width} ownership={ownership} filter={`url(#${id}-soft)`} />}
      {props.highlight && <Markup.Highlight width={width} points={props.highlight} />}
      <Layer.Grid width={width} height={height} />
      {props.columns && <Layer.Coordinates columns={props.columns} height={height} />}
      <Layer.Stones width={width} stones={stones} dead={props.dead} id={id} />
      {props.territory && <Markup.Territory width={width} territory={props.territory} />}
      {ownership && <Layer.DeadMarks width={width} stones={stones} ownership={ownership} />}
      {props.dots && <Layer.Dots width={width} dots={props.dots} />}
      {props.numbers && <Layer.Numbers width={width} stones={stones} numbers={props.numbers} />}
      {lastMove !== undefined && !!stones[lastMove] && !props.marks?.some(({ point }) => point === lastMove) && (
        <Layer.LastMove width={width} point={lastMove} sign={stones[lastMove]} />
      )}
      {props.marks && <Markup.Marks width={width} stones={stones} marks={props.marks} />}
      {props.region && <Markup.Outside width={width} frame={frame} region={props.region} />}
      {props.policy && <Layer.Policy width={width} policy={props.policy} />}
      {props.continuations && <Layer.Continuations width={width} moves={props.continuations} />}
      {props.candidates && <Layer.Candidates width={width} candidates={props.candidates} />}
      {props.ghost && !stones[props.ghost.point] && <Layer.Ghost width={width} {...props.ghost} />}
      {cursor !== undefined && <Markup.Cursor width={width} point={cursor} />}
    </svg>
  );
}

function Paints({ id, frame }: { id: string; frame: Markup.Frame }) {
  return (
    <defs>
      <linearGradient id={`${id}-wood`} x2="1" y2="1">
        <stop class="wood-light" />
        <stop class="wood-dark" offset="1" />
      </linearGradient>
      <radialGradient id={`${id}-black`} cx=".36" cy=".3" r=".7">
        <stop stop-color="#55585e" />
        <stop offset=".55" stop-color="#1f2124" />
        <stop offset="1" stop-color="#0c0d0f" />
      </radialGradient>
      <radialGradient id={`${id}-white`} cx=".36" cy=".3" r=".8">
        <stop stop-color="#fff" />
        <stop offset=".55" stop-color="#f3f1ec" />
        <stop offset="1" stop-color="#cfccc4" />
      </radialGradient>
      <filter id={`${id}-soft`} filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB" {...frame}>
        <feGaussianBlur stdDeviation=".22" />
      </filter>
    </defs>
  );
}
