/** The check of a device, by pyengine/measuring/device_check.py. */

import type { Engine } from "../types";
import { PythonRequest } from "./request";
import { workerOf } from "./workers";

/** How one way of running a network did. One that failed, or answered wrongly, has a fault and no speed. */
export interface SetupCheck {
  readonly provider: "webgpu" | "wasm";
  readonly precision: string;
  readonly form: string;
  readonly capture: boolean;
  readonly batch: number;
  /** On WASM, of one core. */
  readonly evaluationsPerSecond: number | null;
  readonly fault: string | null;
}

interface CheckOptions {
  /** The sizes to try on a GPU. */
  batches: number[];
  /** For which each setup is timed. */
  seconds: number;
}

const CHECK = new PythonRequest<CheckOptions, [number, number], SetupCheck>("check_device");

/** Checks every setup that the browser allows with the engine's network. Resolves to the board's width and height. */
export function checkDevice(engine: Engine, options: CheckOptions, onEvent: (check: SetupCheck) => void) {
  return CHECK.call(workerOf(engine), options, { onEvent });
}
