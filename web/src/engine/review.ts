/** Reviews, made and written by the same Python code as `pyengine review`. */

import { checkReviewOptions, isPlainObject } from "./options";
import { callAnyPython } from "./records";
import type { Findings, ReviewOptions } from "./review-types";
import { stream } from "./stream";
import type { EngineWorker } from "./workers";

export function review(worker: EngineWorker, sgf: string, options: ReviewOptions = {}) {
  checkSgf("review", sgf);
  checkReviewOptions(options);
  const { signal: given, ...rest } = options;
  const params = { sgf, options: JSON.stringify(rest) };
  return parseEach(stream<string>((onEvent, signal) => worker.call("review", params, { onEvent, signal }), given));
}

/** The game with its review as comments and variations. It needs no network file. */
export function annotatedSgf(sgf: string, findings: Findings): Promise<string> {
  return write("annotatedSgf", sgf, findings);
}

/** An HTML page that needs no other file. Nor does making it need a network file. */
export function reviewReport(sgf: string, findings: Findings): Promise<string> {
  return write("reviewReport", sgf, findings);
}

async function write(kind: "annotatedSgf" | "reviewReport", sgf: string, findings: Findings): Promise<string> {
  checkSgf(kind, sgf);
  if (!isPlainObject(findings as unknown)) throw new TypeError(`${kind}: the findings must be an item of a review.`);
  const params = { kind, sgf, findings: JSON.stringify(findings) };
  return callAnyPython((worker, manifest) => worker.call("writeReview", { ...params, manifest }));
}

function checkSgf(caller: string, sgf: unknown): void {
  if (typeof sgf !== "string") throw new TypeError(`${caller}: the game must be SGF text, as readRecord gives it.`);
}

async function* parseEach(items: AsyncIterable<string>): AsyncGenerator<Findings, void, void> {
  for await (const item of items) yield JSON.parse(item);
}
