"""A GTP controller for tests, over any host.

A host needs one method, `post(line)`, which sends a line without waiting. What it returns has `text()`, the raw reply
so far, `is_done()` and `cancel()`.
"""

import asyncio
import threading

from pyengine.config import Config
from pyengine.protocols.gtp import GtpProtocol
from tests.waiting import wait_until

LISTS = ("pv", "pvVisits", "pvEdgeVisits", "movesOwnership", "movesOwnershipStdev")


class Refused(Exception):
    pass


class Client:
    def __init__(self, host):
        self.host = host

    def __call__(self, *lines):
        """Send each line in turn, and give the last reply's text. Raises `Refused` at a "?"."""
        for line in lines:
            reply = self.raw(line)
            assert reply.index("\n\n") == len(reply) - 2, reply
            if reply.startswith("?"):
                raise Refused(reply[1:].strip())
            assert reply.startswith("="), reply
        return reply[1:].strip()

    def raw(self, line):
        return self.finish(self.host.post(line))

    def finish(self, pending):
        wait_until(pending.is_done)
        return pending.text()

    def start(self, line, lines=1):
        """Start a stream, and return once it has given that many lines after the "="."""
        pending = self.host.post(line)
        wait_until(lambda: pending.text().count("\n") > lines or pending.is_done())
        return pending

    def first_line(self, line):
        pending = self.start(line)
        self("stop")
        return self.finish(pending).split("\n")[1]

    def play(self, moves, first="b"):
        colors = "bw" if first == "b" else "wb"
        self(*(f"play {colors[turn % 2]} {vertex}" for turn, vertex in enumerate(moves.split())))

    def set_up(self, drawing):
        """X is black and O is white."""
        rows = [line.split() for line in drawing.strip().splitlines()]
        stones = [
            f"{'b' if mark == 'X' else 'w'} ({x},{y})"
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark in "XO"
        ]
        self(f"boardsize {len(rows[0])} {len(rows)}", f"set_position {' '.join(stones)}")

    def root_visits(self, color):
        """Of a search that does not play its move."""
        line = self(f"kata-search_analyze {color} rootInfo true").split("\n")[-2]
        return parse_info(line)[1]["visits"]


def parse_info(line):
    """An analysis line's moves, then its rootInfo and ownership maps in one dictionary."""
    moves, root = [], {}
    words = iter(line.split(" "))
    fields = values = None
    for word in words:
        if word == "info":
            moves.append(fields := {})
            values = None
        elif word == "rootInfo":
            fields, values = root, None
        elif word in ("ownership", "ownershipStdev"):
            values = root[word] = []
        elif word in LISTS:
            values = fields[word] = []
        elif values is not None:
            values.append(_value(word))
        else:
            fields[word] = _value(next(words))
    return moves, root


def _value(word):
    return word if word[0].isalpha() else float(word)


class NativeHost:
    """The protocol on an event loop in a thread, so that it goes on between a test's calls."""

    def __init__(self, engine, settings):
        self.log = []
        self.loop = asyncio.new_event_loop()

        async def start():
            return GtpProtocol(engine, Config(settings), self.log.append)

        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.protocol = asyncio.run_coroutine_threadsafe(start(), self.loop).result()

    def post(self, line):
        return _Pending(self, line)

    def close(self):
        async def finish():
            await self.protocol.close()
            if others := asyncio.all_tasks() - {asyncio.current_task()}:  # batches in flight, mostly
                await self.protocol.handle("", print)
                await asyncio.wait(others, timeout=2)
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()

        asyncio.run_coroutine_threadsafe(finish(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class _Pending:
    def __init__(self, host, line):
        self._pieces = []
        self._is_done = False
        self._future = asyncio.run_coroutine_threadsafe(self._run(host.protocol, line), host.loop)

    async def _run(self, protocol, line):
        try:
            await protocol.handle(line, self._pieces.append)
        finally:
            self._is_done = True

    def text(self):
        return "".join(self._pieces)

    def is_done(self):
        return self._is_done

    def cancel(self):
        self._future.cancel()
