"""`pyengine benchmark [-model NET] [-config FILE] [-t 1,2,4 | -tune] [-v VISITS] [-n POSITIONS] [-sgf FILE]`"""

import argparse
import asyncio
from collections.abc import Sequence

from tqdm import tqdm

from pyengine.cli.engine_options import add_engine_arguments, log, log_warnings, read_config
from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.go import MAX_SIZE, MIN_SIZE, Game
from pyengine.launch import open_engine
from pyengine.measuring.benchmark import MAX_THREADS, Benchmark, BenchmarkParams, play_on
from pyengine.records import load_records
from pyengine.search.params import SearchParams


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add_engine_arguments(parser)
    threads = parser.add_mutually_exclusive_group()
    threads.add_argument("-t", "-threads", dest="threads", type=_counts, metavar="N,N,...", help="leaves in flight")
    threads.add_argument("-s", "-tune", action="store_true", help="find the best number of them (the default)")
    parser.add_argument(
        "-v", "-visits", dest="visits", metavar="N", help="for each search; by default to suit the device"
    )
    parser.add_argument("-n", "-numpositions", dest="positions", metavar="N", help="positions to search (10)")
    parser.add_argument("-i", "-time", dest="seconds_per_move", metavar="SECONDS", help="the pace to recommend for (5)")
    game = parser.add_mutually_exclusive_group()
    game.add_argument("-sgf", metavar="FILE", help="a record to take the positions from")
    game.add_argument("-boardsize", metavar="N", help="the size of the game that the network plays instead (19)")
    batch = parser.add_mutually_exclusive_group()
    batch.add_argument("-fixed-batch-size", metavar="N", help="the same as nnMaxBatchSize")
    batch.add_argument(
        "-half-batch-size", action="store_true", help="always so: two batches share the leaves in flight"
    )


def run(args: argparse.Namespace) -> int:
    """Time searches, and print which number of leaves in flight is best."""
    if args.fixed_batch_size:
        args.override_config.append(f"nnMaxBatchSize={args.fixed_batch_size}")
    given = Config(
        {name: getattr(args, name) or "" for name in ("visits", "positions", "seconds_per_move", "boardsize")}
    )
    config = read_config(args)
    size = given.get("boardsize", int, config.get("defaultBoardSize", int, 19, MIN_SIZE, MAX_SIZE), MIN_SIZE, MAX_SIZE)
    asyncio.run(_benchmark(args, config, given.apply(BenchmarkParams()), size))
    return 0


async def measure(
    engine: AsyncEngine, game: Game, params: BenchmarkParams, thread_counts: Sequence[int] | None = None
) -> Benchmark:
    """Run a benchmark and print it. A game without moves is first played by the network."""
    if not game.moves and not game.setup:
        log(f"Playing a {game.grid} game to take positions from")
        await play_on(engine, game)
    benchmark = Benchmark(engine, engine.config.apply(SearchParams()), params)
    await benchmark.prepare(game)
    info = engine.info
    print(f"{engine.evaluator.header.name} on {info.provider} ({info.device}), {info.precision}, {info.form} graph")
    print(f"Testing using {benchmark.visits} visits on {game.grid}.\n", flush=True)
    with tqdm(total=params.positions, unit="position", leave=False, disable=None) as bar:
        async for tally in benchmark.run(thread_counts):
            bar.set_description(f"numSearchThreads = {tally.threads}", refresh=False)
            bar.update()
            if tally.is_complete:
                bar.reset()
                bar.write(benchmark.line(tally))
    print("", *benchmark.recommendation(), sep="\n")
    return benchmark


async def _benchmark(args: argparse.Namespace, config: Config, params: BenchmarkParams, size: int) -> None:
    game = Game(size)
    if args.sgf:
        record = load_records(args.sgf)[0]
        game = record.game()
        log_warnings(record.warnings)
    async with open_engine(args.model, config, human_model=args.human_model) as engine:
        log_warnings(engine.warnings())
        await measure(engine, game, params, args.threads)


def _counts(text: str) -> list[int]:
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if not pieces or not all(piece.isdecimal() and 1 <= int(piece) <= MAX_THREADS for piece in pieces):
        raise argparse.ArgumentTypeError(f"takes numbers from 1 to {MAX_THREADS} with commas between, not {text!r}")
    return [int(piece) for piece in pieces]
