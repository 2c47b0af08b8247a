/** embed.js: importing it defines `<go-board>`. */

import { GoBoard } from "./element";
import type { GoBoardEvents } from "./types";

export type * from "./types";
export { GoBoard };

declare global {
  interface HTMLElementTagNameMap {
    "go-board": GoBoard;
  }
  interface GlobalEventHandlersEventMap extends GoBoardEvents {}
}

// A page that is pieced together from posts may include this script twice, and a server that renders it has no registry.
if (globalThis.customElements && !customElements.get("go-board")) customElements.define("go-board", GoBoard);
