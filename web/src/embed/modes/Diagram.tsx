/** The mode that shows one position, with no controls. */

import { toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import { pathTo } from "../../record/tree";
import { Goban, plainPicture } from "../parts/Goban";
import type { Study } from "../study";

/** A diagram. As in a book, numbered moves whose stones are gone or bear a mark are listed below the board. */
export function Diagram({ study }: { study: Study }) {
  const [{ game }, picture, { numbers = Infinity }] = [study, plainPicture(study), study.host.settings.value];
  const unseen = pathTo(study.node.value).flatMap((node) => {
    const [point, move] = [playAt(node, game.size)?.place ?? null, game.positionAt(node).moveNumber];
    if (point === null || move < numbers || (picture.stones[point] && picture.numbers?.get(point) === move)) return [];
    return `${move}:\u00a0${toGtp(point, game.size)}`;
  });
  return (
    <>
      <Goban study={study} picture={picture} />
      {unseen.length > 0 && <p class="caption muted">{unseen.join(", ")}</p>}
    </>
  );
}
