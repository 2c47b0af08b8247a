/** A message in a box, which may offer to retry or to be dismissed. */

import type { ComponentChildren } from "preact";
import { IconButton } from "../../common/Icon";
import { text } from "../text";

interface NoticeProps {
  kind: "error" | "warning" | "info";
  children: ComponentChildren;
  onRetry?: (() => void) | undefined;
  onDismiss?: (() => void) | undefined;
}

export function Notice({ kind, children, onRetry, onDismiss }: NoticeProps) {
  return (
    <div class={`card notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <div class="message">{children}</div>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          {text.retry}
        </button>
      )}
      {onDismiss && <IconButton icon="close" label={text.dismiss} onClick={onDismiss} />}
    </div>
  );
}
