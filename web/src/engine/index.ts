/** pyengine.js: KataGo's analysis in a browser tab. */

export { createEngine, listNets } from "./client";
export { GtpError, PythonError, QueryError } from "./errors";
export { readRecord } from "./records";
export { annotatedSgf, reviewReport } from "./review";
export type * from "./review-types";
export { downloadSize } from "./size";
export type * from "./types";
