import { openEmpty } from "../state/files";
import { showMode } from "../state/view";

export const EMPTY_SIDES = [19, 13, 9];

export function startOnEmptyBoard(side: number): void {
  openEmpty(side);
  showMode("analyse");
}
