/** What a move cost, as pyengine/review/loss.py works it out. */

import type { Analysis, Engine } from "../types";
import { PythonRequest } from "./request";
import { workerOf } from "./workers";

export interface MeasuredLoss {
  readonly points: number;
  /** Of the two searches together. */
  readonly visits: number;
  /** The engine's choice, as a GTP vertex. */
  readonly best: string;
}

type Searched = Pick<Analysis, "rootInfo"> & Partial<Analysis>;

const LOSS = new PythonRequest<{ before: Searched; move: string; after: Searched }, MeasuredLoss>("loss");

/** Asks what a move lost, by the analyses before and after it, both from Black's side. */
export async function askLoss(engine: Engine, before: Analysis, move: string, after: Analysis): Promise<MeasuredLoss> {
  const moveInfos = before.moveInfos.map(({ ownership: _, ...info }) => info);
  const request = { before: { rootInfo: before.rootInfo, moveInfos }, move, after: { rootInfo: after.rootInfo } };
  return LOSS.call(workerOf(engine), request);
}
