/** What the layers share. One unit is the distance between lines, and the top left point is the origin. */

export interface Layer {
  width: number;
}

interface LabelProps {
  x?: number;
  y?: number;
  size: number;
  class?: string;
  children: string | number;
}

export const STONE_RADIUS = 0.485;

export function at(point: number, width: number): string {
  return `translate(${point % width} ${Math.floor(point / width)})`;
}

export function colour(sign: number): string {
  return sign > 0 ? "black" : "white";
}

/** Drawn large and scaled down, because browsers round or refuse font sizes near one unit. */
export function Label({ x = 0, y = 0, size, ...rest }: LabelProps) {
  return <text {...rest} font-size={100} dy={36} transform={`translate(${x} ${y}) scale(${size / 100})`} />;
}

/** The path of a square around the point. */
export function square(point: number, width: number, side = 1): string {
  return `M${(point % width) - side / 2} ${Math.floor(point / width) - side / 2}h${side}v${side}h${-side}z`;
}
