"""`pyengine gtp [-model NET] [-config FILE] [-override-config KEY=VALUE,...] [-override-version VERSION]`"""

import argparse
import asyncio
import io
import sys
import threading
from concurrent.futures import Future
from contextlib import redirect_stderr
from typing import Any, TextIO

from pyengine.cli.engine_options import add_engine_arguments, log, log_warnings, read_config
from pyengine.cli.pipes import Output, input_lines
from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.launch import open_engine
from pyengine.protocols.gtp import GtpProtocol

_WAIT_ON_QUIT = 2.0  # for a network that is still loading, and may yet be refused. Sabaki allows 3 seconds.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add_engine_arguments(parser)
    parser.add_argument("-override-version", "--override-version", metavar="VERSION", help="the reply to `version`")


def run(args: argparse.Namespace) -> int:
    """Answer GTP commands from standard input until `quit` or its end."""
    if args.override_version:
        args.override_config.append(f"overrideVersion={args.override_version}")
    config = read_config(args)
    with redirect_stderr(sys.stderr if sys.stderr.isatty() else _WholeLines(sys.stderr)):
        asyncio.run(_serve(args, config))
    return 0


async def _serve(args: argparse.Namespace, config: Config) -> None:
    opened: Future[AsyncEngine] = Future()
    loading = asyncio.wrap_future(opened)
    protocol = GtpProtocol(loading, config, log)  # before the network, so that a bad setting is refused at once
    # A daemon, unlike an executor's thread, does not hold up Ctrl+C or `quit` for a download.
    threading.Thread(target=_open, args=(args, config, opened), name="pyengine-loading", daemon=True).start()
    output = Output()
    serving = asyncio.create_task(_answer(protocol, output))
    closed = asyncio.create_task(output.closed.wait())
    try:
        await _first_of(loading, serving, closed)
        if not closed.done():
            await asyncio.wait([loading], timeout=_WAIT_ON_QUIT if protocol.has_quit else None)
        if loading.done():
            _announce(loading.result(), config)
            await _first_of(serving, closed)
        if serving.done():
            serving.result()
        output.require_written()
    finally:
        serving.cancel()
        await asyncio.wait([serving])
        await protocol.close()
        if not loading.cancel() and not loading.exception():
            loading.result().close()


async def _first_of(*futures: asyncio.Future[Any]) -> None:
    await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)


def _open(args: argparse.Namespace, config: Config, opened: Future[AsyncEngine]) -> None:
    if opened.set_running_or_notify_cancel():
        try:
            opened.set_result(open_engine(args.model, config, human_model=args.human_model))
        except Exception as error:
            opened.set_exception(error)


def _announce(engine: AsyncEngine, config: Config) -> None:
    says_so = config.get("startupPrintMessageToStderr", bool, True)
    log_warnings(engine.warnings())
    if says_so:
        log(f"Model name: {engine.evaluator.header.name}")
        log("GTP ready, beginning main protocol loop")  # some clients watch for it


async def _answer(protocol: GtpProtocol, output: Output) -> None:
    async def handle(line: str) -> None:
        await protocol.handle(line, output.write)
        if protocol.has_quit:
            reading.cancel()

    async def read() -> None:
        async for line in input_lines():
            group.create_task(handle(line))
        group.create_task(handle(""))  # nothing else will come to end an analysis

    async with asyncio.TaskGroup() as group:
        reading = group.create_task(read())


class _WholeLines(io.TextIOBase):
    """Lizzie reads standard error mixed into the replies, so a progress bar's open line would swallow the next one."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        for line in filter(str.strip, text.splitlines()):
            self._stream.write(line.replace(" -> ", " > ") + "\n")  # Lizzie takes an arrow for an analysis
            self._stream.flush()
        return len(text)
