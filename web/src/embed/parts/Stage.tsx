/** The layout of every mode but the diagram, and its keys. */

import type { ComponentChildren } from "preact";
import { Stronger } from "../../common/Stronger";
import type { Study } from "../study";
import { AppLink } from "./AppLink";

/** By the key's name in lower case. */
export type BoardKeys = Readonly<Record<string, (shift: boolean) => void>>;

interface StageProps {
  study: Study;
  board: ComponentChildren;
  /** The buttons under the board. */
  bar: ComponentChildren;
  keys?: BoardKeys;
  /** Under the bar, or beside the board where there is room. */
  children: ComponentChildren;
}

export function Stage({ study, board, bar, keys = {}, children }: StageProps) {
  const shared = study.host.engine.value;
  // An engine that has died says so in its next search.
  const allowDownload = () =>
    shared?.running
      .peek()
      ?.allowDownload()
      .catch(() => {});

  function onKeyDown(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
    // The page may be a slide show, with its own use for the arrows.
    event.preventDefault();
    event.stopPropagation();
    keys[key]?.(event.shiftKey);
  }

  /** Escape leaves the board's cursor, and the arrows step again. */
  function onEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || !(event.target instanceof SVGElement)) return;
    event.stopPropagation();
    (event.currentTarget as HTMLElement).focus();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no form, and a fieldset would not be laid out as a flex box is
    <div
      class="stage"
      role="group"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that step through the record
      tabIndex={0}
      aria-label={study.host.words.value.name}
      onKeyDown={onKeyDown}
      onKeyDownCapture={onEscape}
    >
      {board}
      <div class="side">
        <div class="bar" part="controls">
          {bar}
          <AppLink study={study} />
        </div>
        <div class="panel" part="panel">
          {study.notice.value && (
            <p class="notice" role="alert">
              {study.notice.value}
            </p>
          )}
          {children}
          <Stronger status={shared?.stronger.value} words={study.host.words.value} onAllow={allowDownload} />
        </div>
      </div>
    </div>
  );
}
