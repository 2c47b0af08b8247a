/** The caller's own Python, run in the engine's worker by pyengine/browser/scripting/. */

import { absoluteUrl } from "../assets/manifest";
import { PythonError } from "../errors";
import { checkPythonOptions, isPlainObject } from "../options";
import type { PythonOptions } from "../types";
import { PythonRequest } from "./request";
import type { EngineWorker } from "./workers";

const SCRIPT = new PythonRequest<
  { code: string; names: object; wheels: string[]; requirements: string[]; index: string | undefined },
  { value: unknown } | { traceback: string },
  [line: string, stream: "stdout" | "stderr"]
>("script");

/** An address, as against a requirement such as "name>=1" or "name @ address". */
const WHEEL = /^(?![\w.[\], -]+@\s*https?:)[^?#]*\.whl([?#]|$)/;

/** Runs the caller's code, and gives its value. */
export async function runPython(worker: EngineWorker, code: string, options: PythonOptions = {}): Promise<unknown> {
  if (typeof code !== "string") throw new TypeError("python: the code must be a string.");
  checkPythonOptions(options);
  const { globals = {}, index, onOutput = (line) => console.log(line), signal } = options;
  const packages = (options.packages ?? []).map(String);
  const params = {
    code,
    names: JSON.parse(JSON.stringify(globals, onlyPlainData)),
    wheels: packages.filter((each) => WHEEL.test(each)).map(absoluteUrl),
    requirements: packages.filter((each) => !WHEEL.test(each)),
    index: index && absoluteUrl(index),
  };
  const outcome = await SCRIPT.call(worker, params, { onEvent: (output) => onOutput(...output), signal });
  if ("traceback" in outcome) throw new PythonError(outcome.traceback);
  return outcome.value;
}

/** Left to itself, JSON would drop a function, empty a Map and turn NaN into null. */
function onlyPlainData(key: string, value: unknown): unknown {
  const isSimple = value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (isSimple || Array.isArray(value) || isPlainObject(value)) return value ?? null;
  throw new TypeError(`python: "globals" can hold only what JSON can, and "${key}" is something else.`);
}
