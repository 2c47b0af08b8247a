/** The board, with what stands above and below it. */

import { Board } from "../../board/Board";
import { describePoint } from "../../common/describing";
import { columnNames, toGtp } from "../../record/points";
import { aim, aimAt } from "../state/aim";
import { announce } from "../state/notices";
import { game, positionText } from "../state/study";
import { layers } from "../state/view";
import { text } from "../text";
import { mode, stepInMode } from "./modes";
import { recordScene } from "./scene";

/** Shows the mode's scene, and turns the mouse, a finger and the keyboard into its points. */
export function BoardPane() {
  const {
    size = game.value.size,
    description = positionText.value,
    placing,
    ...scene
  } = mode.value?.scene() ?? recordScene();
  const aimed = aim.value?.place ?? null;

  function onHover(point: number | undefined, byKeyboard: boolean) {
    aimAt(point, byKeyboard ? 0 : Infinity);
    if (!byKeyboard || point === undefined) return;
    announce(describePoint(size, point, scene.stones[point] ?? 0, text));
  }

  function onPoint(point: number, byTouch: boolean) {
    // A finger has no hover and little precision, so its first tap only aims.
    if (byTouch && placing && aimed !== point) {
      aimAt(point, 0);
      announce(`${toGtp(point, size)}. ${text.board.tapAgain}`);
    } else {
      aimAt(undefined);
      mode.value?.onPoint?.(point);
    }
  }

  return (
    <div
      class="board-pane"
      style={{ "--shape": (size.width + 1.5) / (size.height + 1.5) }}
      onWheel={mode.value?.onWheel}
    >
      <Board
        ghost={placing && aimed !== null ? { point: aimed, sign: placing } : undefined}
        {...size}
        {...scene}
        label={text.board.label(size.width, size.height, description)}
        columns={layers.value.coordinates ? columnNames(size) : undefined}
        onHover={onHover}
        onPoint={onPoint}
        onSwipe={stepInMode}
      />
      <span class="unseen" role="status">
        {description}
      </span>
    </div>
  );
}
