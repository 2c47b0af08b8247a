"""Lines in, replies out: commands take turns, each interrupts the one before, and pondering fills the gaps."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.inference.backend import InferenceError
from pyengine.protocols.gtp.call import Call
from pyengine.protocols.gtp.commands import find_command
from pyengine.protocols.gtp.framing import Line, Reply, Write
from pyengine.protocols.gtp.session import GtpSession

_QUIET_BEFORE_PONDERING = 0.02  # commands come in bursts, and each new search walks the whole tree


class GtpProtocol:
    """A GTP engine, without its I/O.

    `engine` may be still to come: commands that need no network are answered meanwhile.

    `log` takes the lines that KataGo would print on standard error. Raises `ValueError` for a bad setting.
    """

    def __init__(
        self, engine: AsyncEngine | Awaitable[AsyncEngine], config: Config, log: Callable[[str], None] = lambda _: None
    ) -> None:
        self._session = GtpSession(engine, config, log)
        self._turn = asyncio.Lock()
        self._next_line: asyncio.Future[None] | None = None
        self._pondering: asyncio.Task[None] | None = None

    @property
    def has_quit(self) -> bool:
        """Whether `quit` has been answered, or `close` called. Later lines draw no reply."""
        return self._session.has_quit

    async def handle(self, line: str, write: Write, on_break: Callable[[str], None] = lambda _: None) -> None:
        """Write the reply to one line, and return when it is complete.

        Run each line as a task, in the order of arrival. Any line, even an empty one, ends an analysis or a cancellable
        search. Cancelling the task abandons the command and ends its stream. GTP has no way to say that a stream
        has failed, so `on_break` gets the reason.
        """
        if self._next_line:
            self._next_line.set_result(None)
        next_line = self._next_line = asyncio.get_running_loop().create_future()
        async with self._turn:
            started = monotonic()
            try:
                await self._stop_pondering()
                if not self.has_quit and (request := Line.read(line)):
                    await self._answer(request, Reply(request.id, write), started, next_line, on_break)
            finally:
                if not next_line.done():
                    self._start_pondering()

    async def close(self) -> None:
        """Stop pondering for good. The engine is the caller's to close."""
        self._session.has_quit = True
        await self._stop_pondering()

    async def _answer(
        self, line: Line, reply: Reply, started: float, next_line: asyncio.Future[None], on_break: Callable[[str], None]
    ) -> None:
        try:
            name, *args = line.words()
            text = await find_command(name)(self._session, Call(name, args, reply, started, next_line))
        except Exception as error:  # whatever went wrong, the client must not wait for ever
            if reply.is_streaming:
                self._session.log(f"The search stopped: {_reason(error)}")
                on_break(_reason(error))
            reply.fail(_reason(error))
        else:
            reply.succeed(text or "")
        finally:
            reply.end_stream()

    def _start_pondering(self) -> None:
        session = self._session
        is_wanted = session.may_ponder and session.settings.play.params.pondering_enabled
        if is_wanted and not (self._pondering or self.has_quit or session.game.is_over):
            self._pondering = asyncio.ensure_future(self._ponder())

    async def _ponder(self) -> None:
        session = self._session
        await asyncio.sleep(_QUIET_BEFORE_PONDERING)
        try:
            await session.player.ponder(session.game, session.settings.play)
        except Exception as error:
            session.log(f"Pondering stopped: {_reason(error)}")
        session.may_ponder = False

    async def _stop_pondering(self) -> None:
        if pondering := self._pondering:
            self._pondering = None
            pondering.cancel()
            await asyncio.wait([pondering])


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError | OSError | InferenceError) else f"The command failed: {error!r}"
