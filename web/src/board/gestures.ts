/** From a mouse, a finger or the keyboard to points of the board. */

import { useRef, useState } from "preact/hooks";
import { holds } from "./drawing";
import type { Bounds } from "./types";

export interface GestureHandlers {
  /** A click, a tap, or Enter at the keyboard's cursor. Without it the board is a picture, and takes no focus. */
  onPoint?: ((point: number, byTouch: boolean) => void) | undefined;
  /** The mouse or the keyboard's cursor moved to another point, or off the board. */
  onHover?: ((point: number | undefined, byKeyboard: boolean) => void) | undefined;
  /** 1 for a swipe to the left, which turns to the next move as it would turn a page. */
  onSwipe?: ((direction: 1 | -1) => void) | undefined;
}

type Surface = GestureHandlers & { width: number; shown: Bounds };

const SWIPE_PIXELS = 40;
const TAP_PIXELS = 12;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Turns the pointer's and the keyboard's events on a board into points. */
export function useGestures(surface: Surface, start: number | undefined) {
  const { cursor, ...keyboard } = useCursor(surface, start);
  return { cursor, listeners: { ...keyboard, ...usePointer(surface) } };
}

function usePointer({ width, shown, onPoint, onHover, onSwipe }: Surface) {
  const pressed = useRef<PointerEvent | undefined>(undefined);
  const hovered = useRef<number | undefined>(undefined);

  function pointUnder(event: PointerEvent): number | undefined {
    const toBoard = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const [x, y] = [Math.round(spot.x), Math.round(spot.y)];
    return holds(shown, x, y) ? y * width + x : undefined;
  }

  function hover(point: number | undefined) {
    if (point !== hovered.current) onHover?.(point, false);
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

/** The cursor exists only while the board has the focus by keyboard, so that after a click the arrows still step. */
function useCursor({ width, shown, onPoint, onHover }: Surface, start: number | undefined) {
  const [placed, setPlaced] = useState<number | undefined>(undefined);
  const { left, top, right, bottom } = shown;
  const nearest = (x: number, y: number) =>
    Math.max(top, Math.min(bottom, y)) * width + Math.max(left, Math.min(right, x));
  const cursor = placed === undefined ? undefined : nearest(placed % width, Math.floor(placed / width));

  function moveTo(point: number | undefined) {
    setPlaced(point);
    if (point !== cursor) onHover?.(point, true);
  }

  return {
    cursor,
    onFocus({ currentTarget }: FocusEvent) {
      const centre = nearest(Math.ceil((left + right) / 2), Math.ceil((top + bottom) / 2));
      if ((currentTarget as Element).matches(":focus-visible")) moveTo(start ?? centre);
    },
    onBlur: () => moveTo(undefined),
    onKeyDown(event: KeyboardEvent) {
      if (cursor === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      const arrow = ARROWS[event.key];
      const [x, y] = [cursor % width, Math.floor(cursor / width)];
      if (arrow) moveTo(nearest(x + arrow[0], y + arrow[1]));
      else if (event.key === "Enter" || event.key === " ") onPoint?.(cursor, false);
      else if (event.key === "Escape") (event.currentTarget as SVGElement).blur();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
