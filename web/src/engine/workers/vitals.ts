/**
 * Noticing that a worker has been ended, of which no event tells.
 *
 * Its locks are released, so it holds one, and the caller waits for that. Plain http and sandboxed frames have no
 * locks. There it sends a pulse, and a worker that is silent for long is taken for dead, though it may only be busy.
 */

const PULSE_SECONDS = 2;
const SILENT_SECONDS = 120;

export type Vital = { lifeLock: string } | { pulse: true };

/** The worker's end. The first sign is sent at once. */
export function showLife(post: (sign: Vital) => void): void {
  const beat = () => post({ pulse: true });
  const pulse = setInterval(beat, 1000 * PULSE_SECONDS);
  const lifeLock = `pyengine-${Math.random()}`;
  const hold = () => {
    clearInterval(pulse);
    return new Promise(() => post({ lifeLock }));
  };
  beat();
  navigator.locks?.request(lifeLock, hold).catch(() => {});
}

/** The caller's end. */
export class LifeWatch {
  hasHeard = false;
  readonly #onDeath: (cause: string) => void;
  readonly #timer: ReturnType<typeof setInterval>;
  /** Counted in ticks, which stop while the device sleeps. */
  #silentSeconds = 0;

  constructor(onDeath: (cause: string) => void) {
    this.#onDeath = onDeath;
    this.#timer = setInterval(() => {
      this.#silentSeconds += PULSE_SECONDS;
      if (this.#silentSeconds > SILENT_SECONDS) onDeath(`it gave no sign of life for ${SILENT_SECONDS} seconds`);
    }, 1000 * PULSE_SECONDS);
  }

  /** Any message is a sign of life. */
  hear(message: object): void {
    this.hasHeard = true;
    this.#silentSeconds = 0;
    if (!("lifeLock" in message)) return;
    navigator.locks.request(String(message.lifeLock), () => this.#onDeath("it was ended"));
    this.stop();
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
