import { useId, useRef } from "preact/hooks";
import * as Layer from "./layers";
import type { Candidate, Continuation, Dot, Sign } from "./types";

export interface BoardProps {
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
  onPoint?: (point: number, byTouch: boolean) => void;
  /** The mouse moved to another point, or off the board. */
  onHover?: (point: number | undefined) => void;
  /** 1 for a swipe to the left, which turns to the next move as it would turn a page. */
  onSwipe?: (direction: 1 | -1) => void;
}

const SWIPE_PIXELS = 40;
const TAP_PIXELS = 12;

/** Draws a position and reports what the pointer does. It fills its parent as far as its shape allows. */
export function Board(props: BoardProps) {
  const { width, height, stones, ownership, lastMove } = props;
  const id = useId();
  const margin = props.columns ? 1.25 : 0.7;
  const frame = { x: -margin, y: -margin, width: width - 1 + 2 * margin, height: height - 1 + 2 * margin };
  return (
    <svg
      class="board"
      role="img"
      aria-label={props.label}
      viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
      {...usePointer(props)}
    >
      <Paints id={id} frame={frame} />
      <rect {...frame} rx={frame.width / 90} fill={`url(#${id}-wood)`} />
      {ownership && <Layer.Wash width={width} ownership={ownership} filter={`url(#${id}-soft)`} />}
      <Layer.Grid width={width} height={height} />
      {props.columns && <Layer.Coordinates columns={props.columns} height={height} />}
      <Layer.Stones width={width} stones={stones} id={id} />
      {ownership && <Layer.DeadMarks width={width} stones={stones} ownership={ownership} />}
      {props.dots && <Layer.Dots width={width} dots={props.dots} />}
      {props.numbers && <Layer.Numbers width={width} stones={stones} numbers={props.numbers} />}
      {lastMove !== undefined && !!stones[lastMove] && (
        <Layer.LastMove width={width} point={lastMove} sign={stones[lastMove]} />
      )}
      {props.policy && <Layer.Policy width={width} policy={props.policy} />}
      {props.continuations && <Layer.Continuations width={width} moves={props.continuations} />}
      {props.candidates && <Layer.Candidates width={width} candidates={props.candidates} />}
      {props.ghost && !stones[props.ghost.point] && <Layer.Ghost width={width} {...props.ghost} />}
    </svg>
  );
}

function Paints({ id, frame }: { id: string; frame: Record<"x" | "y" | "width" | "height", number> }) {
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

function usePointer({ width, height, onPoint, onHover, onSwipe }: BoardProps) {
  const pressed = useRef<PointerEvent | undefined>(undefined);
  const hovered = useRef<number | undefined>(undefined);

  function pointUnder(event: PointerEvent): number | undefined {
    const toBoard = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const [x, y] = [Math.round(spot.x), Math.round(spot.y)];
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined;
  }

  function hover(point: number | undefined) {
    if (point !== hovered.current) onHover?.(point);
    hovered.current = point;
  }

  return {
    onPointerMove: (event: PointerEvent) => event.pointerType !== "touch" && hover(pointUnder(event)),
    onPointerLeave: () => hover(undefined),
    onPointerDown(event: PointerEvent) {
      pressed.current = event.button === 0 && event.isPrimary ? event : undefined;
    },
    onPointerUp(event: PointerEvent) {
      const start = pressed.current;
      pressed.current = undefined;
      if (!start) return;
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      const byTouch = event.pointerType === "touch";
      const point = pointUnder(event);
      if (byTouch && Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) onSwipe?.(across < 0 ? 1 : -1);
      else if (point !== undefined && Math.hypot(across, down) < TAP_PIXELS) onPoint?.(point, byTouch);
    },
  };
}
