"""How many of a longer search's mistakes a review finds, beside the same visits spread evenly over the moves."""

import argparse
import asyncio
import json
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from benchmarks.games import own_games
from benchmarks.table import HEADING, amount, at_least, ratio
from buildtools.cache import CACHE
from buildtools.testnets import find_test_network
from pyengine import BLACK, AsyncEngine, Record, open_engine, read_records
from pyengine.records.writer import game_to_sgf
from pyengine.review import review_game
from pyengine.review.estimates import estimate_from
from pyengine.review.findings import MISTAKE, Loss
from pyengine.review.many.sources import Source, find_games
from pyengine.review.reviewer import new_state, search_params
from pyengine.review.state import ReviewState
from pyengine.search.driver import Plan
from pyengine.search.params import Limits
from pyengine.system.atomic import write_whole

_LONGER = 10
_FEWEST_MOVES = 100


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    add = parser.add_argument
    add("--games", nargs="+", type=Path, metavar="PATH", help="your records, in place of the engine's own games")
    add("--count", type=int, default=4, help=f"games, of {_FEWEST_MOVES} moves or more (%(default)s)")
    add("--net", default="b6c96")
    add("--visits", type=int, default=20, help="for each move (%(default)s)")
    add("--repeats", type=int, default=3, help="reviews of each game, under other symmetries (%(default)s)")
    add("--threads", type=int, help="for the network")
    return parser.parse_args()


async def main(args: argparse.Namespace) -> None:
    net = find_test_network(args.net)
    records = _records(args, net)

    def engine_for(seed: str) -> AsyncEngine:
        return open_engine(net, {"nnRandSeed": seed, "onnxNumThreads": args.threads or "auto"})

    async with engine_for("reference") as engine:
        truth = [loss for record in records for loss in await _reference(engine, record, _LONGER * args.visits)]
    tallies = []
    for repeat in range(args.repeats):
        ours, even, plain = [], [], []
        # With one cache the sides meet the same evaluations, so that luck decides less.
        async with engine_for(str(repeat)) as engine:
            for record in records:
                *_, findings = [each async for each in review_game(engine, record, visits=args.visits, every=60)]
                assert findings["visits"] <= args.visits * len(findings["state"]["keys"])
                ours += [move["loss"] for move in findings["moves"]]
                state = await _search_evenly(engine, record, args.visits)
                even += state.losses
                plain += [{"points": each, "error": 0, "uncertain": False} for each in _plain_losses(state)]
        tallies.append([_tally(side, truth) for side in (ours, even, plain)])
        print(f"Repeat {repeat + 1}: {[dict(side) for side in tallies[-1]]}", file=sys.stderr)
    _print(tallies, len(records), args)


def _records(args: argparse.Namespace, net: Path) -> list[Record]:
    if not args.games:
        return [read_records(game_to_sgf(game).encode())[0] for game in own_games(net, args.count)]
    found = (each.record for each in find_games(args.games, lambda *_: False) if isinstance(each, Source))
    return [record for record in found if record.move_count >= _FEWEST_MOVES][: args.count]


async def _search_evenly(engine: AsyncEngine, record: Record, visits: int) -> ReviewState:
    params = search_params(engine)
    state = new_state(engine, record, params)
    positions = enumerate(state.main_line.positions)

    async def work() -> None:
        for index, reviewed in positions:
            search = engine.new_search(
                reviewed.position, Plan(params, reviewed.position.to_play, True), reuse_tree=False
            )
            await engine.run(search, Limits(max_visits=visits))
            state.enter(index, estimate_from(search))

    await asyncio.gather(*(work() for _ in range(engine.evaluator.capacity)))
    return state


def _reference_path(model: str, record: Record, visits: int) -> Path:
    return CACHE / "review-references" / f"{sha256(f'{model} {visits} {record.to_sgf()}'.encode()).hexdigest()}.json"


async def _reference(engine: AsyncEngine, record: Record, visits: int) -> list[float]:
    path = _reference_path(engine.evaluator.header.name, record, visits)
    if not path.exists():
        print(f"Searching {record.move_count} moves for {visits} visits each, into {path}", file=sys.stderr)
        losses = _plain_losses(await _search_evenly(engine, record, visits))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(losses))
    return json.loads(path.read_text())


def _plain_losses(state: ReviewState) -> list[float]:
    """What each move lost, with none of the review's statistics: the fall in the lead, or nothing for the best move."""
    losses = []
    for ply in state.main_line.plies:
        before, after = state.estimates[ply.before], state.estimates[ply.after]
        is_best = ply.move in (before["line"].split()[0], *before["mirrors"].split())
        losses.append(0 if is_best else (before["lead"] - after["lead"]) * (1 if ply.color is BLACK else -1))
    return losses


def _tally(losses: list[Loss], truth: list[float]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for loss, points in zip(losses, truth, strict=True):
        is_real, is_named, is_sure = points >= MISTAKE, loss["points"] >= MISTAKE, not loss["uncertain"]
        facts = {
            "moves": True,
            "real": is_real,
            "named": is_named,
            "found": is_named and is_real,
            "confident": is_named and is_sure,
            "confirmed": is_named and is_sure and is_real,
            "suspected": is_real and (is_named or not is_sure),
            "uncertain": not is_sure,
            "large": points >= 2 * MISTAKE,
            "large found": points >= 2 * MISTAKE and is_named,
            "within error": abs(loss["points"] - max(points, 0)) <= loss["error"],
        }
        tally.update(name for name, holds in facts.items() if holds)
    return tally


def _print(tallies: list[list[Counter[str]]], games: int, args: argparse.Namespace) -> None:
    def percent(part: str, whole: str, side: int = 0) -> list[float]:
        return [100 * sides[side][part] / sides[side][whole] for sides in tallies]

    first = tallies[0][0]
    print(
        f"{args.net}, {args.visits} visits a move: {games} games, {first['moves']} moves, {first['real']} mistakes.\n"
    )
    if not all(side["confirmed"] and side["large"] for sides in tallies for side in sides):
        sys.exit("These games have too few mistakes to measure by.")
    print(HEADING)
    for side, peer in ((2, "even visits"), (1, "even visits, our statistics")):
        print(ratio("mistakes found, %", percent("found", "real"), peer, percent("found", "real", side), at_least(1)))
    print(amount("mistakes found", percent("found", "real"), at_least(90, "%")))
    print(amount("confident mistakes confirmed", percent("confirmed", "confident"), at_least(90, "%")))
    print()
    for what, part, whole in (
        ("Mistakes of 6 points or more found", "large found", "large"),
        ("Mistakes found, or marked uncertain", "suspected", "real"),
        ("All named mistakes confirmed", "found", "named"),
        ("Named mistakes that are confident", "confident", "named"),
        ("Moves marked uncertain", "uncertain", "moves"),
        ("Losses within their error", "within error", "moves"),
    ):
        print(f"{what}: {', '.join(f'{each:.0f}%' for each in percent(part, whole))}")


if __name__ == "__main__":
    asyncio.run(main(parse_arguments()))
