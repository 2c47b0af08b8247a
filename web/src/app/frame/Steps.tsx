import type { ComponentChildren } from "preact";
import { toGtp } from "../../record/points";
import { playAt } from "../../record/position";
import { branchPoint } from "../../record/tree";
import { IconButton } from "../controls/Icon";
import { game, goTo, line, node, position, step } from "../state/study";
import { type LayerName, layers, toggleLayer } from "../state/view";
import { text } from "../text";

const BACKWARD = { first: -Infinity, backTen: -10, back: -1 };
const FORWARD = { forward: 1, forwardTen: 10, last: Infinity };

function stepButtons(buttons: typeof BACKWARD | typeof FORWARD, spent: boolean) {
  return (Object.entries(buttons) as [keyof (typeof BACKWARD & typeof FORWARD), number][]).map(([name, steps]) => (
    <IconButton key={name} icon={name} label={text.steps[name]} spent={spent} onClick={() => step(steps)} />
  ));
}

/** The strip under the board. A mode's own buttons go at its end. */
export function Steps({ children }: { children?: ComponentChildren }) {
  const total = game.value.positionAt(line.value.at(-1) ?? node.value).moveNumber;
  return (
    <nav class="steps" aria-label={text.steps.label}>
      {stepButtons(BACKWARD, !node.value.parent)}
      <span class="counter">
        {position.value.moveNumber} / {total}
      </span>
      {stepButtons(FORWARD, node.value.children.length === 0)}
      {children}
    </nav>
  );
}

/** The way back from a variation, and the ways on from a fork. */
export function Branches() {
  const { size } = game.value;
  const { children } = node.value;
  const fork = branchPoint(node.value);
  if (fork === node.value && children.length < 2) return null;
  return (
    <div class="card branches">
      <span>{children.length < 2 ? text.steps.inVariation : text.steps.branches}</span>
      {children.length > 1 &&
        children.map((child, index) => {
          const play = playAt(child, size);
          return (
            <button key={child} type="button" onClick={() => goTo(child)}>
              {play ? text.move(toGtp(play.place, size)) : text.steps.unnamedBranch(index)}
            </button>
          );
        })}
      {fork !== node.value && (
        <button type="button" class="back-to-game" onClick={() => goTo(fork)}>
          {text.steps.backToGame}
        </button>
      )}
    </div>
  );
}

export function LayerSwitches({ names = ["candidates", "ownership", "policy", "dots"] }: { names?: LayerName[] }) {
  return (
    <fieldset class="switches" aria-label={text.layers.label}>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={layers.value[name]} onClick={() => toggleLayer(name)}>
          {text.layers[name]}
        </button>
      ))}
    </fieldset>
  );
}
