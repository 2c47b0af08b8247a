import { illegality } from "../../record/legality";
import { type Place, toGtp } from "../../record/points";
import { text } from "../text";
import { say } from "./notices";
import { position } from "./study";
import { moveRules } from "./terms";

/** If the player may not play there, says why and returns true. */
export function refuses(place: Place, player = position.value.toPlay): boolean {
  const reason = illegality(position.value, { player, place }, moveRules.value);
  if (reason) say(text.board.illegal[reason](toGtp(place, position.value.board)));
  return !!reason;
}
