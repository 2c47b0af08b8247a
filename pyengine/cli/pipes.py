"""Standard input and output as lines, for the commands that speak a protocol."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

from pyengine.cli.output import write_output
from pyengine.protocols import MAX_LINE_BYTES

_LINES_READ_AHEAD = 64


async def input_lines() -> AsyncIterator[str]:
    """Bytes that are not UTF-8 come as lone surrogates, and an overlong line as one that is still too long."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes | None] = asyncio.Queue()
    room = threading.Semaphore(_LINES_READ_AHEAD)

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in _raw_lines():
                room.acquire()
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    # A thread works for files, consoles and Windows's pipes alike, which asyncio's own readers do not.
    threading.Thread(target=read, name="pyengine-stdin", daemon=True).start()
    while (line := await lines.get()) is not None:
        room.release()
        yield line.decode("latin-1") if len(line) > MAX_LINE_BYTES else line.decode(errors="surrogateescape")


class Output:
    """Standard output, for replies. `closed` is set when it takes no more: its reader has gone, or its disk is full."""

    def __init__(self) -> None:
        self.closed = asyncio.Event()
        self._error: OSError | None = None

    def write(self, text: str) -> None:
        if self._error:  # a later reply would follow half of a line
            return
        try:
            write_output(text.encode(errors="replace"))
        except OSError as error:
            self._error = error
            self.closed.set()

    def require_written(self) -> None:
        """Raises `OSError` if a reply was lost."""
        if self._error:
            raise self._error


def _raw_lines() -> Iterator[bytes]:
    # Not sys.stdin: a thread blocked in its buffer would hold a lock that Python needs in order to exit.
    line = bytearray()
    with suppress(OSError):
        while chunk := os.read(0, 1 << 16):
            *ended, rest = chunk.split(b"\n")
            for end in ended:
                yield bytes(line + end)
                line.clear()
            if len(line) <= MAX_LINE_BYTES:
                line += rest
    if line:
        yield bytes(line)
