"""Every patch that Python makes to Pyodide's event loop. JavaScript's are in web/src/engine/python/patches.ts."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from time import monotonic

_LONGEST_TURN = 0.002  # seconds, after which the browser may deliver its messages
_LONGEST_WAIT = 1.0  # seconds


def share_turns(loop: asyncio.AbstractEventLoop) -> None:
    """Make the loop's `call_soon` run several callbacks, in order, in one turn of the browser's event loop.

    Pyodide gives each a turn, which costs more than most take, and a batch's answer passes through several futures.
    """
    ready: deque[asyncio.Handle] = deque()

    def call_soon(callback: Callable[..., object], *args: object, context: Context | None = None) -> asyncio.Handle:
        if not ready:
            loop.call_later(0, take_turn)
        ready.append(handle := asyncio.Handle(callback, args, loop, context))
        return handle

    def take_turn() -> None:
        ends_at = monotonic() + _LONGEST_TURN
        while ready and monotonic() < ends_at:
            try:
                if not ready[0].cancelled():
                    ready[0]._run()
            finally:
                ready.popleft()  # only now, so that what it has scheduled asks for no turn of its own
        if ready:
            loop.call_later(0, take_turn)

    loop.call_soon = call_soon  # type: ignore[method-assign]


def drop_cancelled_timers(loop: asyncio.AbstractEventLoop) -> None:
    """Make the loop's `call_later` wait in short steps, and take no more of them once it is cancelled.

    Pyodide keeps a cancelled timer until its time comes, which for a deadline may be days.
    """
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
