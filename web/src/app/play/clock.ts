/** Main time, then byo-yomi. All in seconds. */

export interface TimeControl {
  readonly main: number;
  readonly periods: number;
  readonly period: number;
}

/** What one player has left. `period` is what remains of the current one. With no periods the flag has fallen. */
export type Clock = TimeControl;

export const TIME_CONTROLS: readonly TimeControl[] = [
  { main: 60, periods: 3, period: 10 },
  { main: 300, periods: 3, period: 20 },
  { main: 600, periods: 3, period: 30 },
  { main: 1800, periods: 5, period: 30 },
];

/** A clock after it has run for so many seconds. */
export function run(clock: Clock, control: TimeControl, seconds: number): Clock {
  if (seconds < clock.main) return { ...clock, main: clock.main - seconds };
  const left = (clock.periods - 1) * control.period + clock.period - (seconds - clock.main);
  const periods = Math.max(Math.ceil(left / control.period), 0);
  return { main: 0, periods, period: periods && left - (periods - 1) * control.period };
}

/** A move, or taking one back, gives a full period again: also to a player whose flag had fallen. */
export function afresh(clock: Clock, control: TimeControl): Clock {
  return { main: clock.main, periods: Math.max(clock.periods, 1), period: control.period };
}

/** A time as "4:05". It shows 0:00 only when no time is left. */
export function face(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
