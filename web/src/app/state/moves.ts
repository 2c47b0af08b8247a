import { type Place, toGtp } from "../../record/points";
import { illegality } from "../../record/position";
import { text } from "../text";
import { say } from "./notices";
import { position } from "./study";
import { terms } from "./terms";

/** If the player may not play there, says why and returns true. Only the engine's policy knows the superko. */
export function refuses(place: Place, policy?: readonly number[], player = position.value.toPlay): boolean {
  const { board } = position.value;
  const forbidden = place !== null && (policy?.[place] ?? 0) < 0;
  const plainReason = illegality(board, { player, place }, terms.value.suicide && !forbidden);
  const reason = plainReason ?? (forbidden && "repetition");
  if (reason) say(text.board.illegal[reason](toGtp(place, board)));
  return !!reason;
}
