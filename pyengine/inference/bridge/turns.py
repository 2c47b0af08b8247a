"""Shared turns. Pyodide gives every callback a turn of the browser's event loop, which costs more than most take.

A batch's answer passes through several futures on its way to the search. Here they all run in one turn.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from time import monotonic

_LONGEST_TURN = 0.002  # seconds, after which the browser may deliver its messages


def share_turns(loop: asyncio.AbstractEventLoop) -> None:
    """Replaces the loop's `call_soon`. Callbacks still run in order."""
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
