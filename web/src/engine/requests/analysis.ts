/** Queries of KataGo's JSON analysis protocol. */

import { QueryError } from "../errors";
import { checkCallOptions, isPlainObject } from "../options";
import type { Action, ActionReply, CallOptions, Query, Reply } from "../types";
import { PythonRequest } from "./request";
import type { EngineWorker } from "./workers";

type Answer = Reply | ActionReply | { error: string };

const ANALYZE = new PythonRequest<{ line: string }, void, Answer>("analyze");

let madeUpIds = 0;

/** Sends a query or an action, and yields its replies. */
export function analyze(worker: EngineWorker, query: Query | Action, options: CallOptions = {}) {
  checkCallOptions("analyze", options);
  if (!isPlainObject(query as unknown)) throw new TypeError("analyze: the query must be a plain object.");
  const line = JSON.stringify({ ...query, id: query.id ?? `query-${++madeUpIds}` });
  return throwingErrors(ANALYZE.stream(worker, { line }, options.signal));
}

async function* throwingErrors(answers: AsyncIterable<Answer>): AsyncGenerator<Reply | ActionReply, void, void> {
  for await (const answer of answers) {
    if ("error" in answer) throw new QueryError(answer);
    yield answer;
  }
}
