/** The terms on which a game is played, as pyengine/records/terms.py reads them. */

import { PythonRequest } from "./request";

/** What the rules say about which moves are legal. */
export interface MoveRules {
  /** "SIMPLE", "POSITIONAL" or "SITUATIONAL". */
  readonly ko: string;
  /** Whether a move may take its own group of two or more stones off the board. */
  readonly suicide: boolean;
  readonly hasButton: boolean;
}

export interface Terms extends MoveRules {
  /** A name, or a list of options, that the engine takes. */
  readonly rules: string;
  readonly komi: number;
  /** The number of handicap stones: none, or two or more. */
  readonly handicap: number;
  /** How many of the first moves only place them. */
  readonly handicapMoves: number;
  readonly rulesAssumed: boolean;
  readonly komiAssumed: boolean;
}

const READ_TERMS = new PythonRequest<{ sgf: string }, Terms>("read_terms");

/** Asks for a game's terms. It needs no network. */
export function readTerms(sgf: string): Promise<Terms> {
  return READ_TERMS.callWithoutEngine({ sgf });
}
