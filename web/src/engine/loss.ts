/** What a move cost, as pyengine/review/loss.py works it out. */

import type { Analysis, Engine } from "./types";
import { workerOf } from "./workers";

export interface Loss {
  readonly points: number;
  /** Of the two searches together. */
  readonly visits: number;
  /** The engine's choice, as a GTP vertex. */
  readonly best: string;
}

/** From the analyses of the positions before and after the move, both from Black's side. */
export async function askLoss(engine: Engine, before: Analysis, move: string, after: Analysis): Promise<Loss> {
  const worker = workerOf.get(engine);
  if (!worker) throw new TypeError("This is not an engine that createEngine made.");
  const moveInfos = before.moveInfos.map(({ ownership: _, ...info }) => info);
  const request = { before: { rootInfo: before.rootInfo, moveInfos }, move, after: { rootInfo: after.rootInfo } };
  return worker.call("loss", JSON.stringify(request));
}
