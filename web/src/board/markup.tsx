/** The layers that point something out: marks, territory, a highlight, a region and the keyboard's cursor. */

import { type Annotation, boundsOf, colour, Label, type Layer, onStone, square } from "./drawing";
import type { Mark, Region } from "./types";

export type Frame = Record<"x" | "y" | "width" | "height", number>;

const SHAPES = {
  triangle: "M0-.3L.27.18H-.27z",
  square: "M-.22-.22h.44v.44h-.44z",
  circle: "M-.25 0a.25.25 0 1 0 .5 0a.25.25 0 1 0-.5 0",
  cross: "M-.21-.21L.21.21M.21-.21L-.21.21",
};
const LONGEST_LABEL = 4;

/** The record's marks and labels. */
export function Marks({ width, stones, numbers, marks }: Annotation & { marks: readonly Mark[] }) {
  return (
    <g class="marks">
      {marks.map((mark, index) => {
        const isBadge = !!stones[mark.point] && !!numbers?.has(mark.point);
        const stone = isBadge ? 0 : stones[mark.point];
        const letters = "label" in mark ? [...mark.label].slice(0, LONGEST_LABEL) : [];
        return (
          <g
            key={index}
            class={colour(stone ? -stone : 1)}
            transform={onStone(mark.point, width, isBadge ? numbers : undefined)}
          >
            {!stone && <circle class="clearing" r={isBadge ? 0.44 : 0.36} />}
            {"shape" in mark ? (
              <path class={mark.shape} d={SHAPES[mark.shape]} />
            ) : (
              <Label size={Math.min(0.58, 1.15 / letters.length)}>{letters.join("")}</Label>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** Each player's territory in a count. */
export function Territory({ width, territory }: Layer & { territory: readonly number[] }) {
  const squares = (sign: number) => territory.map((owner, point) => (owner === sign ? square(point, width, 0.36) : ""));
  return (
    <g class="territory">
      {[1, -1].map((sign) => (
        <path key={sign} class={colour(sign)} d={squares(sign).join("")} />
      ))}
    </g>
  );
}

/** Some points, picked out. */
export function Highlight({ width, points }: Layer & { points: readonly number[] }) {
  return <path class="highlight" d={points.map((point) => square(point, width)).join("")} />;
}

/** The shade over all that is outside a region. */
export function Outside({ width, frame, region }: Layer & { frame: Frame; region: Region }) {
  const { left, top, right, bottom } = boundsOf(region, width);
  const inside = `M${left - 0.5} ${top - 0.5}H${right + 0.5}V${bottom + 0.5}H${left - 0.5}z`;
  return <path class="outside" d={`M${frame.x} ${frame.y}h${frame.width}v${frame.height}H${frame.x}z${inside}`} />;
}

/** The keyboard's cursor. */
export function Cursor({ width, point }: Layer & { point: number }) {
  return <path class="cursor" d={square(point, width, 1.05)} />;
}
