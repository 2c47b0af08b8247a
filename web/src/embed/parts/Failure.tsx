/** A failure's message, with a button to retry. */

import type { Words } from "../text";

export function Failure({ words, message, onRetry }: { words: Words; message: string; onRetry?: () => void }) {
  return (
    <p class="failure" role="alert">
      <span>{message}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          {words.retry}
        </button>
      )}
    </p>
  );
}
