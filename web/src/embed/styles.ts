/** The style sheet that all boards share. */

import board from "../board/board.css?inline";
import embed from "./embed.css?inline";

let sheet: CSSStyleSheet | undefined;

/** One for all boards. Unlike a `<style>`, it needs no permission from a Content-Security-Policy. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(board + embed);
  }
  return sheet;
}
