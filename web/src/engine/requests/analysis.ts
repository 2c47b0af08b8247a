/** Queries of KataGo's JSON analysis protocol. */

import { QueryError } from "../errors";
import { checkCallOptions, isPlainObject } from "../options";
import type { Action, ActionReply, CallOptions, Engine, Query, Reply } from "../types";
import { PythonRequest } from "./request";
import { type EngineWorker, workerOf } from "./workers";

type Answer = Reply | ActionReply | { error: string };

const ANALYZE = new PythonRequest<{ line: string; net?: string }, void, Answer>("analyze");

let madeUpIds = 0;

/** Sends a query or an action, and yields its replies. */
export function analyze(worker: EngineWorker, query: Query | Action, options: CallOptions = {}) {
  checkCallOptions("analyze", options);
  if (!isPlainObject(query as unknown)) throw new TypeError("analyze: the query must be a plain object.");
  return throwingErrors(ANALYZE.stream(worker, { line: lineOf(query) }, options.signal));
}

/** Sends a query to the stronger network that `analysisNet` has named, and yields its replies. */
export function analyzeWith(engine: Engine, net: string, query: Query, signal: AbortSignal) {
  return throwingErrors(
    ANALYZE.stream(workerOf(engine), { line: lineOf(query), net }, signal),
  ) as AsyncGenerator<Reply>;
}

function lineOf(query: Query | Action): string {
  return JSON.stringify({ ...query, id: query.id ?? `query-${++madeUpIds}` });
}

async function* throwingErrors(answers: AsyncIterable<Answer>): AsyncGenerator<Reply | ActionReply, void, void> {
  for await (const answer of answers) {
    if ("error" in answer) throw new QueryError(answer);
    yield answer;
  }
}
