/** pyengine.js: KataGo's analysis in a browser tab. */

export { createEngine, listNets } from "./client";
export { GtpError, QueryError } from "./errors";
export { readRecord } from "./records";
export type * from "./types";
