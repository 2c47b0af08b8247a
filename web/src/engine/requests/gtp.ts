/** GTP's replies, without their framing. */

import { GtpError } from "../errors";
import { checkCallOptions } from "../options";
import type { CallOptions } from "../types";
import { PythonRequest } from "./request";
import type { EngineWorker } from "./workers";

/** The events are the reply, in pieces. */
const GTP = new PythonRequest<{ line: string }, void, string>("gtp");

const STATUS = /^[=?]\d* ?/;

/** Sends a command, and gives the text of its reply. */
export async function gtp(worker: EngineWorker, command: string, options: CallOptions = {}): Promise<string> {
  const lines: string[] = [];
  for await (const line of linesOf(send("gtp", worker, command, options))) lines.push(line);
  return lines.join("\n");
}

/** Sends a command, and yields the lines of its reply. */
export function gtpStream(worker: EngineWorker, command: string, options: CallOptions = {}) {
  return linesOf(send("gtpStream", worker, command, options));
}

function send(caller: string, worker: EngineWorker, command: string, options: CallOptions) {
  checkCallOptions(caller, options);
  if (typeof command !== "string" || command.trim().includes("\n")) {
    throw new TypeError(`${caller}: the command must be a string of one line.`);
  }
  return GTP.stream(worker, { line: command }, options.signal);
}

/** Every piece is whole lines, and only the first has the status. */
async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string, void, void> {
  let isFirst = true;
  let refusal: GtpError | undefined;
  for await (const piece of pieces) {
    const text = isFirst ? piece.replace(STATUS, "") : piece;
    if (isFirst && piece.startsWith("?")) refusal = new GtpError(text.trim());
    else yield* text.split("\n").filter(Boolean);
    isFirst = false;
  }
  // Thrown any sooner, it would overtake the end of the analysis that its command interrupted.
  if (refusal) throw refusal;
}
