"""Gives each script the lines that it prints, though scripts run side by side and share `sys.stdout`."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TextIO

OnLine = Callable[[str, str], None]
"""Takes a line without its end, and "stdout" or "stderr"."""


@dataclass(slots=True)
class _Listener:
    on_line: OnLine
    unfinished: dict[str, str] = field(default_factory=dict)
    has_left: bool = False  # a task may outlive the script that started it


_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


class _Router(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, stream: str, console: TextIO) -> None:
        self._stream = stream
        self._console = console

    def write(self, text: str) -> int:
        listener = _listener.get()
        if listener is None or listener.has_left:
            return self._console.write(text)
        *lines, listener.unfinished[self._stream] = (listener.unfinished.get(self._stream, "") + text).split("\n")
        for line in lines:
            listener.on_line(line, self._stream)
        return len(text)


@contextmanager
def listening(on_line: OnLine) -> Iterator[None]:
    """Send `on_line` whatever this task prints, and those that it starts."""
    for stream in ("stdout", "stderr"):
        if not isinstance(console := getattr(sys, stream), _Router):
            setattr(sys, stream, _Router(stream, console))
    token = _listener.set(listener := _Listener(on_line))
    try:
        yield
    finally:
        _listener.reset(token)
        listener.has_left = True
        for stream, rest in listener.unfinished.items():
            if rest:
                on_line(rest, stream)
