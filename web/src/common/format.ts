/** Numbers, as Go players write them in every language. */

/** A lead, with the letter of the player who has it. */
export function lead(blackLead: number, digits = 1): string {
  const points = Math.abs(blackLead).toFixed(digits);
  return Number(points) === 0 ? points : `${blackLead > 0 ? "B" : "W"}+${points}`;
}

/** A number of points, with its sign. */
export function change(points: number): string {
  const size = Math.abs(points).toFixed(Math.abs(points) < 9.95 ? 1 : 0);
  return Number(size) === 0 ? size : `${points > 0 ? "+" : "−"}${size}`;
}

/** A fraction as a percentage. */
export function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

/** A count in a few characters. */
export function shortCount(number: number): string {
  return number < 1000 ? `${number}` : `${(number / 1000).toFixed(number < 9950 ? 1 : 0)}k`;
}

/** A size in megabytes. */
export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The size of a square board. */
export function boardSize(side: number): string {
  return `${side}×${side}`;
}

/** A date as "2024-05-31", in the user's own time zone. Swedish dates have that form. */
export function isoDate(date: Date): string {
  return date.toLocaleDateString("sv");
}

/** A number with an English noun: "1 stone", "2 stones". */
export function count(number: number, unit: string): string {
  return `${number.toLocaleString("en")} ${unit}${number === 1 ? "" : "s"}`;
}
