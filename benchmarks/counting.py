"""Compares `final_score` with the results that records state: `python -m benchmarks.counting FOLDER`."""

import argparse
import asyncio
import re
from collections.abc import AsyncIterator
from pathlib import Path

from pyengine.go.game import describe_margin
from pyengine.launch import open_engine
from pyengine.play.referee import Referee
from pyengine.records import load_records
from pyengine.records.sgf import parse_sgf
from pyengine.search.params import SearchParams

_COUNTED = re.compile(r"[BW]\+[0-9.]+")


async def results(model: str, folder: Path) -> AsyncIterator[tuple[str, str, str]]:
    """The name, the stated result and ours, for each record that ended by counting."""
    async with open_engine(model, {"onnxNumThreads": 1, "nnRandSeed": "counting"}) as engine:
        referee = Referee(engine, SearchParams(search_rand_seed="counting"))
        for path in sorted(folder.glob("*.sgf")):
            record = load_records(path)[0]
            stated = next(parse_sgf(record.to_sgf()))[0].properties.get("RE", [""])[0]
            if _COUNTED.fullmatch(stated):
                yield path.name, stated, describe_margin(await referee.white_margin(record.game()))


async def main(model: str, folder: Path) -> None:
    games = [game async for game in results(model, folder)]
    differing = [(name, stated, ours) for name, stated, ours in games if stated != ours]
    for name, stated, ours in differing:
        print(f"{name}: recorded as {stated}, counted as {ours}")
    print(f"{len(games) - len(differing)} of {len(games)} results are the recorded ones")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="b6c96")
    options = parser.parse_args()
    asyncio.run(main(options.model, options.folder))
