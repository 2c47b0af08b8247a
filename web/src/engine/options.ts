/** Checks on what callers pass in. They may not be using TypeScript, and a misspelt option must not go unnoticed. */

import type {
  BenchmarkOptions,
  CallOptions,
  EngineOptions,
  PythonOptions,
  RecordOptions,
  ReviewOptions,
} from "./types";

const MAX_THREADS = 64;

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const CALL_RULES: Record<keyof CallOptions, Rule> = {
  signal: ["an AbortSignal", (value) => hasTag(value, "AbortSignal")],
};

const NET: Rule = ["a network's name, a URL, a File or a Blob", (value) => isTextOrUrl(value) || isBlob(value)];
const SWITCH: Rule = ["true or false", (value) => typeof value === "boolean"];
const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];

const ENGINE_RULES: Record<keyof EngineOptions, Rule> = {
  ...CALL_RULES,
  net: NET,
  humanNet: NET,
  provider: ['"auto", "webgpu" or "wasm"', (value) => value === "auto" || value === "webgpu" || value === "wasm"],
  threads: whole(1, MAX_THREADS),
  config: ["an object of KataGo's config keys", isPlainObject],
  onProgress: FUNCTION,
  onInfo: FUNCTION,
  autoDownload: SWITCH,
  compact: SWITCH,
};

const [LEAVES, isLeafCount] = whole(1, 4096);

const BENCHMARK_RULES: Record<keyof BenchmarkOptions, Rule> = {
  ...CALL_RULES,
  threads: [
    `an array, each ${LEAVES}`,
    (value) => Array.isArray(value) && value.length > 0 && value.every(isLeafCount),
  ],
  visits: whole(2, 1e9),
  positions: whole(1, 100_000),
  boardSize: whole(2, 50),
};

const REVIEW_RULES: Record<keyof ReviewOptions, Rule> = {
  ...CALL_RULES,
  visits: whole(1, 1e9),
  seconds: ["a number above 0", (value) => Number.isFinite(value) && Number(value) > 0],
  resume: ["an item of an earlier review", isPlainObject],
  rank: ['a rank such as "5k"', (value) => typeof value === "string"],
};

const PYTHON_RULES: Record<keyof PythonOptions, Rule> = {
  ...CALL_RULES,
  packages: [
    "an array of wheels' URLs and packages' names",
    (value) => Array.isArray(value) && value.every(isTextOrUrl),
  ],
  index: ["a URL", isTextOrUrl],
  globals: ['a plain object without "engine"', (value) => isPlainObject(value) && !("engine" in value)],
  onOutput: FUNCTION,
};

const RECORD_RULES: Record<keyof RecordOptions, Rule> = {
  encoding: ['a name such as "Shift_JIS"', (value) => typeof value === "string"],
};

/** Throws unless these are options of `readRecord`. */
export function checkRecordOptions(options: RecordOptions): void {
  check("readRecord", options, RECORD_RULES);
}

/** Throws unless these are options of `engine.python`. */
export function checkPythonOptions(options: PythonOptions): void {
  check("python", options, PYTHON_RULES);
}

/** Throws unless these are options of `engine.review`. */
export function checkReviewOptions(options: ReviewOptions): void {
  check("review", options, REVIEW_RULES);
}

/** Throws unless these are options of `engine.benchmark`. */
export function checkBenchmarkOptions(options: BenchmarkOptions): void {
  check("benchmark", options, BENCHMARK_RULES);
}

/** Throws unless these are options of `createEngine`. */
export function checkEngineOptions(options: EngineOptions, caller = "createEngine"): void {
  check(caller, options, ENGINE_RULES);
  if (options.compact && options.net !== undefined) {
    throw new TypeError(`${caller}: "compact" cannot go with "net". A network that is named is used exactly as it is.`);
  }
  for (const [key, value] of Object.entries(options.config ?? {})) {
    if (typeof value !== "string" && typeof value !== "boolean" && !Number.isFinite(value)) {
      throw new TypeError(`${caller}: config.${key} must be a string, a finite number or a boolean.`);
    }
  }
}

/** Throws unless these are the options that every call takes. */
export function checkCallOptions(caller: string, options: CallOptions): void {
  check(caller, options, CALL_RULES);
}

function whole(low: number, high: number): Rule {
  const accepts = (value: unknown) => Number.isInteger(value) && Number(value) >= low && Number(value) <= high;
  return [`a whole number from ${low} to ${high}`, accepts];
}

function check(caller: string, options: unknown, rules: Record<string, Rule>): void {
  if (!isPlainObject(options)) throw new TypeError(`${caller}: the options must be a plain object.`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name)) {
      throw new TypeError(`${caller} has no option "${name}". It takes: ${Object.keys(rules).sort().join(", ")}.`);
    }
    const [expected, accepts] = rules[name] as Rule;
    if (!accepts(value)) throw new TypeError(`${caller}: "${name}" must be ${expected}.`);
  }
}

function isTextOrUrl(value: unknown): boolean {
  return (typeof value === "string" && value !== "") || hasTag(value, "URL");
}

/** Whether a value is an ordinary object. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return hasTag(value, "Object");
}

/** Whether a value is a Blob or a File. */
export function isBlob(value: unknown): value is Blob {
  return hasTag(value, "Blob") || hasTag(value, "File");
}

/** Whether a value is of a built-in class. Unlike `instanceof`, this also knows objects from another frame. */
export function hasTag(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}
