"""One command being carried out, and the reading of its arguments."""

import asyncio
import re
from collections.abc import Coroutine
from dataclasses import dataclass
from math import inf
from typing import Any, TypeVar

from pyengine.go import Color, Grid, Point
from pyengine.protocols.gtp.framing import GtpError, Reply

_Result = TypeVar("_Result")

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,40}(?:[.,][0-9]{0,40})?|[.,][0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?")
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Call:
    """A command under way: its name, its arguments and its reply."""

    name: str
    args: list[str]
    reply: Reply
    started: float  # by `monotonic`
    next_line: asyncio.Future[None]  # done once another line has arrived

    def expect(self, usage: str) -> list[str]:
        """The arguments, if there are as many as a usage such as "FILE [MOVE]" allows."""
        names = usage.split()
        if not sum(not name.startswith("[") for name in names) <= len(self.args) <= len(names):
            raise self.misuse(usage or "no arguments")
        return self.args

    def misuse(self, usage: str) -> GtpError:
        return GtpError(f"Expected {usage} for {self.name} but got '{' '.join(self.args)}'")

    async def until_next_line(self, work: Coroutine[Any, Any, _Result]) -> _Result | None:
        """The work's result, or None if another line arrives first and cancels it."""
        task = asyncio.ensure_future(work)
        try:
            either: list[asyncio.Future[Any]] = [task, self.next_line]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
            await asyncio.wait([task])
        return None if task.cancelled() else task.result()


def is_color(text: str) -> bool:
    """Whether an argument names a colour."""
    return text.lower() in ("b", "w", "black", "white")


def is_number(text: str) -> bool:
    """Whether an argument is a number."""
    return _NUMBER.fullmatch(text) is not None


def color(text: str) -> Color:
    """Read a colour. Raises `GtpError`."""
    if not is_color(text):
        raise GtpError(f"Could not parse color: '{text}'")
    return Color.parse(text)


def vertex(text: str, grid: Grid) -> Point:
    """Read a vertex or a pass. Raises `GtpError`."""
    try:
        return grid.parse(text)
    except ValueError:
        raise GtpError(f"Could not parse vertex: '{text}'") from None


def number(text: str, what: str, low: float = -inf, high: float = inf) -> float:
    """Read a number in a range. Raises `GtpError`. Clients in some locales write a decimal comma."""
    if not is_number(text):
        raise GtpError(f"Expected a number for {what} but got '{text}'")
    return _within(float(text.replace(",", ".")), what, low, high)


def integer(text: str, what: str, low: float = -inf, high: float = inf) -> int:
    """Read an integer in a range. Raises `GtpError`."""
    if not _INTEGER.fullmatch(text):
        raise GtpError(f"Expected a whole number for {what} but got '{text}'")
    _within(int(text), what, low, high)
    return int(text)


def _within(value: float, what: str, low: float, high: float) -> float:
    if not low <= value <= high:
        wanted = f"at least {low:g}" if high == inf else f"from {low:g} to {high:g}"
        raise GtpError(f"The {what} must be {wanted}, not {value:g}")
    return value
