/** Numbers, as Go players write them in every language. */

export function lead(blackLead: number, digits = 1): string {
  const points = Math.abs(blackLead).toFixed(digits);
  return Number(points) === 0 ? points : `${blackLead > 0 ? "B" : "W"}+${points}`;
}

export function change(points: number): string {
  const size = Math.abs(points).toFixed(Math.abs(points) < 9.95 ? 1 : 0);
  return Number(size) === 0 ? size : `${points > 0 ? "+" : "−"}${size}`;
}

export function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

export function shortCount(number: number): string {
  return number < 1000 ? `${number}` : `${(number / 1000).toFixed(number < 9950 ? 1 : 0)}k`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function boardSize(side: number): string {
  return `${side}×${side}`;
}

/** As "2024-05-31", in the user's own time zone. Swedish dates have that form. */
export function isoDate(date: Date): string {
  return date.toLocaleDateString("sv");
}

/** For English alone: "1 stone", "2 stones". */
export function count(number: number, unit: string): string {
  return `${number.toLocaleString("en")} ${unit}${number === 1 ? "" : "s"}`;
}
