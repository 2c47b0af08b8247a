"""How true a review is, against a large network's readings, beside b6c96 at 50 visits in the same seconds."""

import argparse
import asyncio
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.agreement import MEASURES, figure, tally
from benchmarks.readings import read_game
from buildtools.testnets import find_test_network
from pyengine import AsyncEngine, Record, open_engine, read_records
from pyengine.launch import offer_networks
from pyengine.lineup import QUICK, STRONG
from pyengine.review import Findings, review_game
from pyengine.review.budget import USUAL_VISITS
from pyengine.system.atomic import write_whole

_SHARED = Path(__file__).resolve().parents[2] / "shared"
_REFERENCE_NET = "b28c512"

Settings = dict[str, object]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="games to take (all that have a reading)")
    add("--games", type=Path, default=_SHARED / "records/club", metavar="DIR", help="holds NAME.sgf")
    add("--readings", type=Path, default=_SHARED / "reference/strong", metavar="DIR", help="holds NAME.json")
    add("--record", action="store_true", help=f"first have {_REFERENCE_NET} read the named games that lack a reading")
    add("--times", type=float, nargs="+", default=[1], metavar="X", help="the review's seconds, over the peer's (1)")
    add("--exact", action="store_true", help="also review with the strong network in fp32")
    add("--findings", type=Path, metavar="DIR", help="measure the findings in NAME.json here, and review nothing")
    add("--threads", type=int, default=1, help="for the networks (%(default)s)")
    return parser.parse_args()


async def main(args: argparse.Namespace) -> None:
    names = args.names or sorted(path.stem for path in args.readings.glob("*.json"))
    if not names:
        sys.exit(f"{args.readings} has no readings. Name some games of --games, with --record.")
    config: Settings = {"onnxNumThreads": args.threads, "onnxAutoTune": False}
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for name in names:
        record, path = read_records((args.games / f"{name}.sgf").read_bytes())[0], args.readings / f"{name}.json"
        if args.record and not path.exists():
            async with open_engine(find_test_network(_REFERENCE_NET), config) as engine:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, json.dumps(await read_game(engine, record)))
        if args.findings:
            reviews = {"as stored": json.loads((args.findings / f"{name}.json").read_bytes())}
        else:
            reviews = await _review_at_equal_seconds(record, config, args)
        for column, findings in reviews.items():
            counts = tally(findings, json.loads(path.read_bytes()))
            columns[column].update(counts)
            figures = ", ".join(figure(counts, measure) for measure in MEASURES)
            print(f"{name}, {column}, {findings['seconds']:.1f} s: {figures}", file=sys.stderr)
    print(f"| Against {_REFERENCE_NET} | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for measure in MEASURES:
        print(f"| {measure} | {' | '.join(figure(counts, measure) for counts in columns.values())} |")


async def _review_at_equal_seconds(record: Record, config: Settings, args: argparse.Namespace) -> dict[str, Findings]:
    """Each review has an engine of its own, so that none finds its evaluations in a cache."""
    async with open_engine(find_test_network(QUICK.name), config) as engine:
        peer = await _final(engine, record, visits=USUAL_VISITS)
    reviews = {f"{QUICK.name}, {USUAL_VISITS} visits": peer}
    sides = {f"no network named, {factor:g}x the seconds": (factor, config) for factor in args.times}
    if args.exact:
        sides["the same without int8, 1x"] = 1, config | {"onnxInt8": False}
    for column, (factor, settings) in sides.items():
        async with open_engine(find_test_network(QUICK.name), settings) as engine:
            offer_networks(engine, QUICK.name, [STRONG.name], find_test_network)
            await engine.lineup.fetch(STRONG)  # as the command's workers do
            reviews[column] = await _final(engine, record, seconds=factor * peer["seconds"])
    return reviews


async def _final(engine: AsyncEngine, record: Record, **budget: float) -> Findings:
    *_, findings = [each async for each in review_game(engine, record, every=1, **budget)]
    return findings


if __name__ == "__main__":
    asyncio.run(main(parse_arguments()))
