/** A call's events as an async generator. */

/**
 * Turns a call that reports events into a generator of them, which ends or throws as the call does.
 *
 * The call's signal aborts when `signal` does, and when the reader leaves early.
 */
export async function* stream<Event>(
  start: (onEvent: (event: Event) => void, signal: AbortSignal) => Promise<unknown>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Event, void, void> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort(signal?.reason);
  const unread: Event[] = [];
  let settled = false;
  let wake = () => {};
  const onEvent = (event: Event) => {
    unread.push(event);
    wake();
  };
  const onSettled = () => {
    settled = true;
    wake();
  };
  signal?.addEventListener("abort", abort);
  try {
    const call = start(onEvent, controller.signal);
    call.then(onSettled, onSettled);
    while (unread.length > 0 || !settled) {
      signal?.throwIfAborted();
      if (unread.length > 0) yield unread.shift() as Event;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
    await call;
  } finally {
    signal?.removeEventListener("abort", abort);
    controller.abort();
  }
}
