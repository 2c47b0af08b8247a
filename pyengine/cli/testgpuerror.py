"""`pyengine testgpuerror [-model NET] [-config FILE] [-reference-model NET] [-boardsize N | -sgf FILE] [-n N]`"""

import argparse
import asyncio

from pyengine.cli.engine_options import add_engine_arguments, log, log_warnings, read_config
from pyengine.config import Config, ConfigError
from pyengine.go import MAX_SIZE, MIN_SIZE
from pyengine.launch import open_engine
from pyengine.measuring.accuracy import compare, play_positions, spread, table
from pyengine.records import load_records
from pyengine.search.params import SearchParams

_POSITIONS, _QUICK_POSITIONS = 400, 50
_REFERENCE = {"onnxProvider": "cpu", "useFP16": False, "onnxGraphForm": "plain", "nnRandSeed": "0"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add_engine_arguments(parser)
    parser.add_argument("-reference-model", metavar="NET", help="compare with this, such as an .onnx file's source")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("-sgf", metavar="FILE", help="a record to take the positions from")
    source.add_argument("-boardsize", metavar="N", help="the size of the games that the reference plays instead (19)")
    count = parser.add_mutually_exclusive_group()
    count.add_argument(
        "-n", "-numpositions", dest="positions", metavar="N", help=f"positions to compare ({_POSITIONS})"
    )
    count.add_argument("-quick", action="store_true", help=f"only {_QUICK_POSITIONS}")


def run(args: argparse.Namespace) -> int:
    """Print how far the device's answers are from the reference."""
    given = Config({"numpositions": args.positions or "", "boardsize": args.boardsize or ""})
    count = given.get("numpositions", int, _QUICK_POSITIONS if args.quick else _POSITIONS, 1, 100_000)
    if args.human_model:
        raise ConfigError("testgpuerror tests one network at a time. To test a human-style one, give it as -model.")
    asyncio.run(_report(args, read_config(args), count, given.get("boardsize", int, 19, MIN_SIZE, MAX_SIZE)))
    return 0


async def _report(args: argparse.Namespace, config: Config, count: int, size: int) -> None:
    records = load_records(args.sgf) if args.sgf else []
    games = [record.game() for record in records]
    log_warnings(warning for record in records for warning in record.warnings)
    params = config.apply(SearchParams())
    async with (
        open_engine(args.model, config) as tested,
        open_engine(args.reference_model or args.model, _REFERENCE) as reference,
    ):
        log_warnings(tested.warnings())
        if games:
            positions = spread(
                [each for game in games for each in tested.as_network_sees(game, params).positions], count
            )
        else:
            log(f"Playing on {size}x{size} to take positions from")
            positions = await play_positions(reference, size, count, params)
        errors = await compare(tested.evaluator, reference.evaluator, positions, params.profile)
        for role, engine in ("Tested", tested), ("Reference", reference):
            name, info = engine.evaluator.header.name, engine.info
            print(f"{role}: {name} on {info.provider} ({info.device}), {info.precision}, {info.form} graph")
        if tested.info.precision == "fp16" and tested.info.provider == "cpu":
            log(
                "Warning: the CPU provider does most of an fp16 graph's arithmetic in fp32. Expect more error on a GPU."
            )
        print(f"Error on {len(positions)} positions:", *table(errors), sep="\n")
