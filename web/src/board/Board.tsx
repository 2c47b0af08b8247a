/** The Go board, as SVG. It draws what it is given, and reports clicks and keys. */

import { useId } from "preact/hooks";
import { boundsOf, holds } from "./drawing";
import { type GestureHandlers, useGestures } from "./gestures";
import * as Layer from "./layers";
import * as Markup from "./markup";
import type { Bounds, Candidate, Continuation, Dot, Mark, Region, Sign } from "./types";

export interface BoardProps extends GestureHandlers {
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
  /** What lies outside it is cut off. */
  crop?: Region | undefined;
}

type Shape = Pick<BoardProps, "width" | "height" | "crop" | "columns">;

function shownPart({ width, height, crop }: Shape): Bounds {
  return boundsOf(crop ?? [0, width * height - 1], width);
}

/** The wood's rectangle, for whoever lays the board out. */
export function frameOf(shape: Shape): Markup.Frame {
  return grown(shownPart(shape), shape.columns ? 1.25 : 0.7);
}

function grown({ left, top, right, bottom }: Bounds, by: number): Markup.Frame {
  return { x: left - by, y: top - by, width: right - left + 2 * by, height: bottom - top + 2 * by };
}

/** Draws a position and reports what the user does. It fills its parent as far as its shape allows. */
export function Board(props: BoardProps) {
  const { width, height, crop, ownership, lastMove } = props;
  const id = useId();
  const [shown, frame] = [shownPart(props), frameOf(props)];
  const { cursor, listeners } = useGestures({ ...props, shown }, lastMove);
  // Clipping alone would leave a sliver of the shadows that fall across the cut.
  const stones = props.stones.map((sign, point) => (holds(shown, point % width, Math.floor(point / width)) ? sign : 0));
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
      {props.columns && <Layer.Coordinates columns={props.columns} height={height} shown={shown} />}
      {crop && (
        <clipPath id={`${id}-crop`}>
          <rect {...grown(shown, 0.56)} />
        </clipPath>
      )}
      <g clip-path={crop && `url(#${id}-crop)`}>
        {ownership && <Layer.Wash width={width} ownership={ownership} filter={`url(#${id}-soft)`} />}
        {props.highlight && <Markup.Highlight width={width} points={props.highlight} />}
        <Layer.Grid width={width} height={height} />
        <Layer.Stones width={width} stones={stones} dead={props.dead} id={id} />
        {props.territory && <Markup.Territory width={width} territory={props.territory} />}
        {ownership && <Layer.DeadMarks width={width} stones={stones} numbers={props.numbers} ownership={ownership} />}
        {props.dots && <Layer.Dots width={width} dots={props.dots} />}
        {props.numbers && <Layer.Numbers width={width} stones={stones} numbers={props.numbers} />}
        {lastMove !== undefined && !!stones[lastMove] && !props.marks?.some(({ point }) => point === lastMove) && (
          <Layer.LastMove width={width} point={lastMove} sign={stones[lastMove]} />
        )}
        {props.marks && <Markup.Marks width={width} stones={stones} numbers={props.numbers} marks={props.marks} />}
        {props.region && <Markup.Outside width={width} frame={frame} region={props.region} />}
        {props.policy && <Layer.Policy width={width} policy={props.policy} />}
        {props.continuations && <Layer.Continuations width={width} moves={props.continuations} />}
        {props.candidates && <Layer.Candidates width={width} candidates={props.candidates} />}
        {props.ghost && !stones[props.ghost.point] && <Layer.Ghost width={width} {...props.ghost} />}
        {cursor !== undefined && <Markup.Cursor width={width} point={cursor} />}
      </g>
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
        <stop class="black-shine" />
        <stop class="black-body" offset=".55" />
        <stop class="black-rim" offset="1" />
      </radialGradient>
      <radialGradient id={`${id}-white`} cx=".36" cy=".3" r=".8">
        <stop class="white-shine" />
        <stop class="white-body" offset=".55" />
        <stop class="white-rim" offset="1" />
      </radialGradient>
      <filter id={`${id}-soft`} filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB" {...frame}>
        <feGaussianBlur stdDeviation=".22" />
      </filter>
    </defs>
  );
}
