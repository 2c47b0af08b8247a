"""A GTP engine in a process of its own."""

import asyncio
import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

from pyengine.match.settings import MatchError

_MAX_REPLY_BYTES = 1 << 20
_QUIT_SECONDS = 3
_OWN_PROCESS_GROUP = 0x200 if sys.platform == "win32" else 0  # CREATE_NEW_PROCESS_GROUP


class Fault(Exception):
    """Something that an engine did, in words that follow its name."""

    def __init__(self, player: "EngineProcess", deed: str) -> None:
        super().__init__(deed)
        self.player = player


class Refusal(Fault):
    """The engine answered with an error, and is still running."""


class Silence(Fault):
    """The engine did not answer in time."""


class EngineProcess:
    """A GTP engine in a child process.

    After any fault but a refusal the process is gone, and `start` begins another.
    """

    def __init__(self, command: list[str], log: Path, patience: float) -> None:
        self.command = command
        self.log = log
        self.name = ""
        self._patience = patience
        self._known: set[str] = set()
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        if self._process and self._process.returncode is None:
            return
        program, *arguments = self.command
        program = os.path.expanduser(program)
        with self.log.open("ab") as log:
            try:
                # In a group of its own: if Ctrl+C reached the engine, its end would count as a crash and a loss.
                self._process = await asyncio.create_subprocess_exec(
                    shutil.which(program) or program,
                    *arguments,
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=log,
                    limit=_MAX_REPLY_BYTES,
                    start_new_session=True,
                    creationflags=_OWN_PROCESS_GROUP,
                )
            except OSError as error:
                raise MatchError(f"Cannot start {program}: {error.strerror}") from None
        self.name = " ".join(f"{await self.ask('name')} {await self.ask('version')}".split())[:80]
        self._known = set((await self.ask("list_commands")).split())

    def knows(self, command: str) -> bool:
        return command in self._known

    async def ask(self, command: str, seconds: float | None = None) -> str:
        """The reply's text. Raises a `Fault`."""
        seconds = self._patience if seconds is None else seconds
        try:
            async with asyncio.timeout(seconds):
                reply = await self._exchange(command)
        except TimeoutError:
            await self.kill()
            raise Silence(self, f'did not answer "{command}" within {seconds:g} s') from None
        except (EOFError, ConnectionError):
            await self.kill()
            raise Fault(self, f'exited on "{command}"') from None
        except ValueError:
            await self.kill()
            raise Fault(self, f'answered "{command}" with more than 1 MB') from None
        if reply.startswith("?"):
            raise Refusal(self, f'refused "{command}" ({reply[1:200].strip()})')
        return reply[1:].strip()

    async def quit(self) -> None:
        if self._process:
            with suppress(Fault, TimeoutError):
                await self.ask("quit", _QUIT_SECONDS)
                await asyncio.wait_for(self._process.wait(), _QUIT_SECONDS)

    async def kill(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            elif process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)  # the command may be a script around the engine
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), _QUIT_SECONDS)

    async def _exchange(self, command: str) -> str:
        process = self._process
        if not (process and process.stdin and process.stdout):
            raise EOFError
        process.stdin.write(f"{command}\n".encode())
        await process.stdin.drain()
        reply = bytearray()
        while line := await process.stdout.readline():
            if reply and not line.strip():
                return reply.decode(errors="replace")
            if reply or line.startswith((b"=", b"?")):  # some engines print a banner or logs between replies
                reply += line
            if len(reply) > _MAX_REPLY_BYTES:
                raise ValueError
        raise EOFError
