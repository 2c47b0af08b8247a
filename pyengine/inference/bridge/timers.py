"""Timers that can be dropped. Pyodide keeps a cancelled one until its time comes, which for a deadline may be days."""

import asyncio
from collections.abc import Callable
from contextvars import Context

_LONGEST_WAIT = 1.0  # seconds


def drop_cancelled_timers(loop: asyncio.AbstractEventLoop) -> None:
    """Replaces the loop's `call_later` by one that waits in short steps, and takes no more of them once cancelled."""
    schedule = loop.call_later

    def call_later(
        delay: float, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> asyncio.Handle:
        if delay <= _LONGEST_WAIT:
            return schedule(delay, callback, *args, context=context)
        wait(handle := asyncio.Handle(callback, args, loop, context), loop.time() + delay)
        return handle

    def wait(handle: asyncio.Handle, until: float) -> None:
        if handle.cancelled():
            return
        if (left := until - loop.time()) > 0:
            schedule(min(left, _LONGEST_WAIT), wait, handle, until)
        else:
            handle._run()

    loop.call_later = call_later  # type: ignore[method-assign, assignment]
