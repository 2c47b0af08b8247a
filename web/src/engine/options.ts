/** Checks on what callers pass in. They may not be using TypeScript, and a misspelt option must not go unnoticed. */

import type { CallOptions, EngineOptions } from "./types";

const MAX_THREADS = 64;

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const CALL_RULES: Record<keyof CallOptions, Rule> = {
  signal: ["an AbortSignal", (value) => hasTag(value, "AbortSignal")],
};

const ENGINE_RULES: Record<keyof EngineOptions, Rule> = {
  ...CALL_RULES,
  net: [
    "a network's name, a URL, a File or a Blob",
    (value) => (typeof value === "string" && value !== "") || hasTag(value, "URL") || isBlob(value),
  ],
  provider: ['"auto", "webgpu" or "wasm"', (value) => value === "auto" || value === "webgpu" || value === "wasm"],
  threads: [
    `a whole number from 1 to ${MAX_THREADS}`,
    (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_THREADS,
  ],
  config: ["an object of KataGo's config keys", isPlainObject],
  onProgress: ["a function", (value) => typeof value === "function"],
};

export function checkEngineOptions(options: EngineOptions): void {
  check("createEngine", options, ENGINE_RULES);
  for (const [key, value] of Object.entries(options.config ?? {})) {
    if (typeof value !== "string" && typeof value !== "boolean" && !Number.isFinite(value)) {
      throw new TypeError(`createEngine: config.${key} must be a string, a finite number or a boolean.`);
    }
  }
}

export function checkCallOptions(caller: string, options: CallOptions): void {
  check(caller, options, CALL_RULES);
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

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return hasTag(value, "Object");
}

export function isBlob(value: unknown): value is Blob {
  return hasTag(value, "Blob") || hasTag(value, "File");
}

/** Unlike `instanceof`, this also knows objects that were made in another frame. */
export function hasTag(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}
