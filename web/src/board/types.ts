/** What the board and the chart draw. Points count from the top left, row by row. */

/** 1 is Black and -1 is White. */
export type Sign = 1 | -1;

/** How bad a move is, from 0 to 5. board.css gives each grade its colour. */
export type Grade = number;

export interface Candidate {
  readonly point: number;
  readonly grade: Grade;
  readonly best: boolean;
  /** One or two short lines. Without them the candidate is a faint dot. */
  readonly lines?: readonly [string, string?] | undefined;
}

export interface Dot {
  readonly point: number;
  readonly grade: Grade;
}

/** A move that the record goes on with. */
export interface Continuation {
  readonly point: number;
  readonly sign: Sign;
  readonly main: boolean;
}

export interface Sample {
  readonly blackLead: number;
  readonly blackWinrate: number;
  /** Set if the move that led here was a mistake. */
  readonly mistake?: Grade | undefined;
  /** Set if the game was lost by that move. */
  readonly isLosing?: boolean;
}

/** A shape, or a short label. */
export type Mark =
  | { readonly point: number; readonly shape: "triangle" | "square" | "circle" | "cross" }
  | { readonly point: number; readonly label: string };

/** A rectangle, by two opposite corners. */
export type Region = readonly [number, number];

/** A rectangle, by its outermost columns and rows. */
export type Bounds = Readonly<Record<"left" | "top" | "right" | "bottom", number>>;
