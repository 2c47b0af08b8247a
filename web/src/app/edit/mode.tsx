/** The Edit tab: its tools, its panel and its keys. */

import "./edit.css";
import { IconButton } from "../../common/Icon";
import { makeMainLine, removeNode, setComment, setTurn } from "../../record/edits";
import { signOf } from "../../record/position";
import { branchPoint } from "../../record/tree";
import { Segments } from "../controls/fields";
import { GameCard } from "../frame/GameInfo";
import type { Mode } from "../frame/mode";
import { Steps } from "../frame/Steps";
import { recordScene } from "../frame/scene";
import { say } from "../state/notices";
import {
  canRedo,
  canUndo,
  edit,
  ensureGame,
  game,
  node,
  nodeData,
  position,
  redo,
  revision,
  undo,
} from "../state/study";
import { showDialog } from "../state/view";
import { text } from "../text";
import { InfoDialog } from "./InfoDialog";
import { Tree } from "./Tree";
import { words } from "./text";
import { addMove, applyTool, chooseTool, STONE_TOOLS, TOOLS, type Tool, tool } from "./tools";

export const editMode: Mode = {
  enter() {
    ensureGame();
    return () => {
      chooseTool("move");
    };
  },
  scene() {
    const signs: Partial<Record<Tool, 1 | -1>> = { ...STONE_TOOLS, move: signOf(position.value.toPlay) };
    return { ...recordScene(), placing: signs[tool.value] };
  },
  onPoint: applyTool,
  keys: {
    p: () => addMove(null),
    delete: remove,
    backspace: remove,
    "ctrl+z": (shift) => (shift ? redo() : undo()),
    "ctrl+y": redo,
  },
  Bar: () => (
    <Steps>
      <button type="button" class="quiet" onClick={() => addMove(null)}>
        {text.steps.pass}
      </button>
    </Steps>
  ),
  Panel: () => (
    <>
      <Tools />
      <Variations />
      <CommentField />
      <GameCard />
      <button type="button" class="game-info-button" onClick={() => showDialog(InfoDialog)}>
        {words.info.heading}
      </button>
    </>
  ),
};

function remove(): void {
  if (!node.value.parent) return;
  edit(removeNode(node.value));
  say(words.deleted);
}

const GLYPHS: Record<Tool, preact.JSX.Element> = {
  move: (
    <>
      <circle class="white" cx="15" cy="9" r="6.5" />
      <circle class="black" cx="9" cy="15" r="6.5" />
    </>
  ),
  black: <circle class="black" cx="12" cy="12" r="8.5" />,
  white: <circle class="white" cx="12" cy="12" r="8.5" />,
  erase: <path d="M10 19l-6-5 9-10 7 6-8 9zM8 10l7 6M10 19h10" />,
  triangle: <path d="M12 5l8 14H4z" />,
  square: <path d="M5 5h14v14H5z" />,
  circle: <circle cx="12" cy="12" r="6.5" />,
  cross: <path d="M6 6l12 12M18 6L6 18" />,
  letter: <path d="M6 19l6-14 6 14M8.5 14h7" />,
  number: <path d="M8.5 8l4-3v14" />,
};

function Tools() {
  const isSettingUp = tool.value in STONE_TOOLS;
  return (
    <section class="card stack">
      <fieldset class="tools" aria-label={words.toolsLabel}>
        {TOOLS.map((name) => (
          <button
            key={name}
            type="button"
            title={words.tools[name]}
            aria-label={words.tools[name]}
            aria-pressed={name === tool.value}
            onClick={() => {
              chooseTool(name);
            }}
          >
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
              {GLYPHS[name]}
            </svg>
          </button>
        ))}
      </fieldset>
      <div class="tool-line">
        <p>
          <strong>{words.tools[tool.value]}</strong>{" "}
          <span class="muted small">{position.value.board.isValid() ? "" : words.noLiberty}</span>
        </p>
        <IconButton icon="undo" label={words.undo} spent={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label={words.redo} spent={!canRedo.value} onClick={redo} />
      </div>
      {isSettingUp && (
        <Segments
          label={words.turnLabel}
          options={(["B", "W"] as const).map((player) => [player, words.toPlay(player)])}
          value={position.value.toPlay}
          onChange={(player) => player === position.value.toPlay || edit(setTurn(game.value, node.value, player))}
        />
      )}
    </section>
  );
}

function Variations() {
  revision.value;
  const at = node.value;
  return (
    <section class="card stack">
      <Tree />
      <div class="actions fill">
        <button type="button" aria-disabled={branchPoint(at) === at} onClick={() => edit(makeMainLine(at))}>
          {words.makeMain}
        </button>
        <button type="button" aria-disabled={!at.parent} onClick={remove}>
          {words.deleteFromHere}
        </button>
      </div>
    </section>
  );
}

function CommentField() {
  return (
    <textarea
      class="card comment-field"
      rows={4}
      dir="auto"
      aria-label={text.game.comment}
      placeholder={words.commentHint}
      value={nodeData.value.C?.join("\n") ?? ""}
      onInput={(event) => edit(setComment(node.value, event.currentTarget.value))}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
    />
  );
}
