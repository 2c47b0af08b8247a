/** The controls under the board: stepping through the game, and what the board shows. */

import type { ComponentChildren } from "preact";
import { branchName } from "../../common/describing";
import { IconButton } from "../../common/Icon";
import { isEndMark } from "../../record/edits";
import { branchPoint, type GameNode } from "../../record/tree";
import { returnToMistake } from "../review/looking";
import { game, goTo, line, node, position, review, revision, step } from "../state/study";
import { type LayerName, layers, modeName, showMode, toggleLayer } from "../state/view";
import { text } from "../text";

const STEPS = { first: -Infinity, backTen: -10, back: -1, forward: 1, forwardTen: 10, last: Infinity };

function stepButtons(names: (keyof typeof STEPS)[], spent: boolean, onStep: (steps: number) => void) {
  return names.map((name) => (
    <IconButton key={name} icon={name} label={text.steps[name]} spent={spent} onClick={() => onStep(STEPS[name])} />
  ));
}

/** The strip under the board. A mode's own buttons go at its end. */
export function Steps({ children }: { children?: ComponentChildren }) {
  const end = line.value.at(-1) ?? node.value;
  return (
    <nav class="steps" aria-label={text.steps.label}>
      {stepButtons(["first", "backTen", "back"], !node.value.parent, step)}
      <span class="counter">
        {position.value.moveNumber} / {game.value.positionAt(end).moveNumber}
      </span>
      {stepButtons(["forward", "forwardTen", "last"], node.value === end, step)}
      {children}
    </nav>
  );
}

/** The same for a line that is not in the record. */
export function LineSteps(props: { name: string; depth: number; length: number; onStep: (steps: number) => void }) {
  const { name, depth, length, onStep } = props;
  return (
    <nav class="steps in-line" aria-label={text.steps.label}>
      {stepButtons(["first", "back"], depth === 0, onStep)}
      <span class="counter">
        {name} {depth} / {length}
      </span>
      {stepButtons(["forward", "last"], depth === length, onStep)}
    </nav>
  );
}

/** The way back from a variation, and the ways on from a fork. */
export function Branches() {
  revision.value;
  const children = node.value.children.filter((child) => !isEndMark(child));
  const fork = branchPoint(node.value);
  if (fork === node.value && children.length < 2) return null;
  return (
    <div class="card branches">
      <span>{children.length < 2 ? text.steps.inVariation : text.steps.branches}</span>
      {children.length > 1 &&
        children.map((child, index) => (
          <button key={child} type="button" onClick={() => goTo(child)}>
            {branchName(game.value, child, index, text)}
          </button>
        ))}
      {fork !== node.value && (
        <button type="button" class="back-to-game" onClick={() => backToGame(fork)}>
          {text.steps.backToGame}
        </button>
      )}
    </div>
  );
}

/** Trying a move has led from the review to free analysis, so this leads back. */
function backToGame(fork: GameNode): void {
  if (modeName.value === "edit" || !returnToMistake()) goTo(fork);
  if (modeName.value === "analyse" && review.value) showMode("review");
}

/** A switch for each of these layers of the board. */
export function LayerSwitches({ names, children }: { names: LayerName[]; children?: ComponentChildren }) {
  return (
    <fieldset class="switches" aria-label={text.layers.label}>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={layers.value[name]} onClick={() => toggleLayer(name)}>
          {text.layers[name]}
        </button>
      ))}
      {children}
    </fieldset>
  );
}
