"""`pyengine analysis [-model NET] [-config FILE] [-override-config KEY=VALUE,...] [-quit-without-waiting]`"""

import argparse
import asyncio
import json

from pyengine.cli.engine_options import add_engine_arguments, log, log_warnings, read_config
from pyengine.cli.pipes import Output, input_lines
from pyengine.launch import open_engine
from pyengine.protocols.analysis import AnalysisProtocol
from pyengine.protocols.analysis.fields import Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add_engine_arguments(parser)
    parser.add_argument("-analysis-threads", type=int, metavar="N", help="positions searched at once")
    parser.add_argument(
        "-quit-without-waiting", action="store_true", help="when the input ends, drop the unfinished queries"
    )


def run(args: argparse.Namespace) -> int:
    """Answer queries from standard input until it ends."""
    if args.analysis_threads is not None:
        args.override_config.append(f"numAnalysisThreads={args.analysis_threads}")
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    config = read_config(args)
    log("Analysis engine starting")  # clients watch for "starting" and "ready to begin handling requests"
    async with open_engine(args.model, config, human_model=args.human_model) as engine:
        protocol = AnalysisProtocol(engine, config)
        log_warnings(engine.warnings())
        log(f"Loaded {engine.evaluator.header.name}, ready to begin handling requests")
        output = Output()
        serving = asyncio.create_task(_answer(protocol, output, args.quit_without_waiting))
        await asyncio.wait([serving, asyncio.create_task(output.closed.wait())], return_when=asyncio.FIRST_COMPLETED)
        serving.cancel()
        await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()
        output.require_written()


async def _answer(protocol: AnalysisProtocol, output: Output, quit_without_waiting: bool) -> None:
    def send(reply: Message) -> None:
        output.write(json.dumps(reply, separators=(",", ":")) + "\n")

    async with asyncio.TaskGroup() as group:
        open_lines: set[asyncio.Task[None]] = set()
        async for line in input_lines():
            task = group.create_task(protocol.handle(line, send))
            open_lines.add(task)
            task.add_done_callback(open_lines.discard)
        if quit_without_waiting:
            await asyncio.sleep(0)  # actions and errors are still answered
            for task in open_lines:
                task.cancel()
