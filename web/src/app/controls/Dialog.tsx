/** The frame of every dialog. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../common/Icon";
import { showDialog } from "../state/view";
import { text } from "../text";

/** The frame of a view that is given to `showDialog`. Esc and its own button close it. */
export function Dialog({ heading, wide, children }: { heading: string; wide?: boolean; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog
      ref={ref}
      class={wide ? "wide" : ""}
      aria-label={heading}
      onClose={() => ref.current && showDialog(undefined)}
    >
      <header>
        <h2>{heading}</h2>
        <IconButton icon="close" label={text.close} onClick={() => ref.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

interface FormProps {
  /** The words on its button. */
  submit: string;
  /** Gets a way to read each field by its name. */
  onSubmit: (field: (name: string) => string) => void;
  children: ComponentChildren;
}

/** Submitting it closes the dialog around it. */
export function Form({ submit, onSubmit, children }: FormProps) {
  function read(event: Event) {
    const data = new FormData(event.currentTarget as HTMLFormElement);
    onSubmit((name) => String(data.get(name) ?? ""));
  }
  return (
    <form method="dialog" onSubmit={read}>
      {children}
      <button type="submit" class="primary">
        {submit}
      </button>
    </form>
  );
}
