/** A text with a button that copies it. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { words } from "./text";

interface CopyFieldProps {
  value: string;
  label: string;
  action: string;
  /** Said once it is on the clipboard, in place of the note. */
  copied: string;
  note: string;
}

/** A field to copy from. Where the browser refuses the clipboard, as on plain http, the text is left selected. */
export function CopyField({ value, label, action, copied, note }: CopyFieldProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const status = useSignal("");
  useEffect(() => {
    status.value = "";
  }, [value]);

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(value);
      status.value = copied;
    } catch {
      status.value = words.copyByHand;
    }
  }

  return (
    <>
      <div class="share-link">
        <textarea
          ref={field}
          readOnly
          rows={1}
          wrap="off"
          aria-label={label}
          value={value}
          onFocus={() => field.current?.select()}
        />
        <button type="button" class="primary" aria-disabled={!value} onClick={() => value && copy()}>
          {action}
        </button>
      </div>
      <p class="muted small" role="status">
        {status.value || note}
      </p>
    </>
  );
}
