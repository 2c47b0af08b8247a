/** The board of a study: sizes it, and turns the mouse, a finger and the keyboard into its points. */

import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Board, frameOf } from "../../board/Board";
import { describeNode, describePoint } from "../../common/describing";
import { nodePicture, type Picture } from "../../common/pictures";
import { columnNames, toGtp } from "../../record/points";
import { signOf } from "../../record/position";
import type { Study } from "../study";

/** Where the mouse or the keyboard's cursor rests, or a finger has tapped once. */
export interface BoardAim {
  readonly point: number;
  readonly byMouse: boolean;
}

interface GobanProps {
  study: Study;
  /** By default `plainPicture`. */
  picture?: Picture;
  /** Without it the board is only looked at. */
  onPoint?: ((point: number) => void) | undefined;
  /** False if `onPoint` places no stone, so that there is no ghost, and one tap will do. */
  placing?: boolean;
  onSwipe?: (direction: 1 | -1) => void;
  /** For a view that follows the aim. */
  aim?: Signal<BoardAim | undefined>;
}

/** The position shown, as the attributes ask for it. It gives away nothing of the moves that follow. */
export function plainPicture(study: Study): Picture {
  const [node, { numbers = Infinity }] = [study.node.value, study.host.settings.value];
  const picture = nodePicture(study.game, node);
  const isFree = (point: number) => !picture.marks?.some((mark) => mark.point === point);
  const moves = numbers === Infinity ? [] : [...study.game.moveNumbers(node)];
  const numbered = moves.filter(([point, move]) => move >= numbers && isFree(point));
  return {
    ...picture,
    continuations: undefined,
    numbers: numbered.length > 0 ? new Map(numbered) : undefined,
    crop: study.crop.value,
  };
}

export function Goban({ study, picture = plainPicture(study), onPoint, placing = true, onSwipe, ...rest }: GobanProps) {
  const ownAim = useSignal<BoardAim | undefined>(undefined);
  const spoken = useSignal("");
  const aim = rest.aim ?? ownAim;
  const [{ size }, node, words] = [study.game, study.node.value, study.host.words.value];
  const columns = study.host.settings.value.coordinates ? columnNames(size) : undefined;
  const { width, height } = frameOf({ ...size, crop: picture.crop, columns });
  const description = describeNode(study.game, node, words);
  const aimed = onPoint && placing ? aim.value?.point : undefined;

  useLayoutEffect(() => {
    aim.value = undefined;
    spoken.value = "";
  }, [node]);

  function hover(point: number | undefined, byKeyboard: boolean) {
    aim.value = point === undefined ? undefined : { point, byMouse: !byKeyboard };
    if (byKeyboard && point !== undefined) spoken.value = describePoint(size, point, picture.stones[point] ?? 0, words);
  }

  function choose(point: number, byTouch: boolean) {
    // A finger has no hover and little precision, so its first tap only aims.
    if (byTouch && placing && aimed !== point) {
      aim.value = { point, byMouse: false };
      spoken.value = `${toGtp(point, size)}. ${words.board.tapAgain}`;
    } else {
      aim.value = undefined;
      onPoint?.(point);
    }
  }

  return (
    <div class="goban" part="board" style={{ "--across": width, "--down": height }}>
      <Board
        ghost={aimed === undefined ? undefined : { point: aimed, sign: signOf(study.position.value.toPlay) }}
        {...size}
        {...picture}
        columns={columns}
        label={words.board.label(size.width, size.height, description)}
        onHover={onPoint && hover}
        onPoint={onPoint && choose}
        onSwipe={onSwipe}
      />
      {onPoint && (
        <span class="unseen" role="status">
          {spoken.value || description}
        </span>
      )}
    </div>
  );
}
