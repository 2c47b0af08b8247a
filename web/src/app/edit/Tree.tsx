/** The variation tree. Only what is in view is drawn, so its cost does not grow with the record. */

import { computed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Cell, layOut } from "../../record/layout";
import { game, goTo, node, revision } from "../state/study";
import { words } from "./text";

const PITCH = 30;
const RADIUS = 11.5;
/** Enough for the widest panel, and its greatest height. */
const WINDOW = { columns: 30, rows: 10 };

const layout = computed(() => {
  revision.value;
  return layOut(game.value.root);
});

const centre = (index: number) => (index + 0.5) * PITCH;

export function Tree() {
  const scroller = useRef<HTMLElement>(null);
  const corner = useSignal({ column: 0, row: 0 });
  const { columns, rows, cells } = layout.value;
  const current = cells.get(node.value);

  function noteScroll() {
    const { scrollLeft = 0, scrollTop = 0 } = scroller.current ?? {};
    corner.value = { column: Math.floor(scrollLeft / PITCH), row: Math.floor(scrollTop / PITCH) };
  }

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !current) return;
    box.scrollLeft = keepInView(box.scrollLeft, box.clientWidth, centre(current.column), 2.5 * PITCH);
    box.scrollTop = keepInView(box.scrollTop, box.clientHeight, centre(current.row), PITCH);
    noteScroll();
  }, [node.value, current?.row]);

  const { column, row } = corner.value;
  const inView = columns
    .slice(column, column + WINDOW.columns)
    .flat()
    .filter((cell) => cell.row >= row && (cell.parent?.row ?? 0) <= row + WINDOW.rows);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard.
    <section ref={scroller} class="tree" tabIndex={0} aria-label={words.tree} onScroll={noteScroll}>
      <svg width={columns.length * PITCH} height={rows * PITCH} aria-hidden="true">
        <path class="links" d={inView.map(linkTo).join("")} />
        {inView
          .filter((cell) => cell.row <= row + WINDOW.rows)
          .map((cell) => (
            <Node key={cell.node} cell={cell} isCurrent={cell === current} />
          ))}
      </svg>
    </section>
  );
}

function keepInView(scrolled: number, extent: number, place: number, margin: number): number {
  return Math.max(Math.min(scrolled, place - margin), place + margin - extent);
}

function linkTo({ parent, column, row }: Cell): string {
  if (!parent) return "";
  const down = row > parent.row ? `V${centre(row - 1)}` : "";
  return `M${centre(parent.column)} ${centre(parent.row)}${down}L${centre(column)} ${centre(row)}`;
}

function Node({ cell, isCurrent }: { cell: Cell; isCurrent: boolean }) {
  const { B, W, C } = cell.node.data;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys walk the tree from anywhere.
    <g
      class={`node ${B ? "black" : W ? "white" : "other"}${isCurrent ? " current" : ""}`}
      transform={`translate(${centre(cell.column)} ${centre(cell.row)})`}
      onClick={() => goTo(cell.node)}
    >
      <rect x={-PITCH / 2} y={-PITCH / 2} width={PITCH} height={PITCH} rx={8} />
      <circle r={B || W ? RADIUS : RADIUS / 2} />
      {(B || W) && <text font-size={cell.moveNumber < 1000 ? 10.5 : 8}>{cell.moveNumber}</text>}
      {C && <circle class="has-comment" cx={9} cy={-9} r={4} />}
    </g>
  );
}
