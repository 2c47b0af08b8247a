/** Small versioned values in Web Storage, which a browser may refuse at any step. */

import { type Trouble, troubleOf } from "./database";
import { isNewer, isObject, VERSION } from "./formats";

type Area = "localStorage" | "sessionStorage";

function parsed(area: Area, key: string): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Reads a value. Undefined if it is missing, damaged or newer. */
export function readLocal(area: Area, key: string): Record<string, unknown> | undefined {
  const stored = parsed(area, key);
  return isObject(stored) && stored.version === VERSION ? stored : undefined;
}

/** Stores a value. Returns why it was not stored, if it was not. */
export function writeLocal(area: Area, key: string, value: object): Trouble | undefined {
  if (isNewer(parsed(area, key))) return "newer";
  try {
    globalThis[area].setItem(key, JSON.stringify({ version: VERSION, ...value }));
    return undefined;
  } catch (error) {
    return troubleOf(error);
  }
}
