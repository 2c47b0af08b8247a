"""The search's own cost under Pyodide: its speed at each stage of a game, and how time and memory grow with visits."""

import asyncio
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Page, Worker

from benchmarks import feeding, free_network
from benchmarks.bench import Bench, Files, Measure
from benchmarks.engines import Tab
from benchmarks.games import first_moves
from benchmarks.graphs import LoadedGraph
from benchmarks.page import long_games
from benchmarks.table import Row, amount, at_least, at_most, ratio
from buildtools.altered import exposing_pyodide
from buildtools.testnets import find_test_network
from pyengine import Game
from pyengine.launch import open_engine
from pyengine.model.reader import read_network
from pyengine.model.tensors import Inputs, Outputs
from pyengine.records.writer import game_to_sgf
from pyengine.review.budget import USUAL_VISITS

_NET = "b6c96"
_STAGES = {"opening": 1 / 6, "middle game": 3 / 6, "endgame": 5 / 6}
_RECORDED_VISITS = 2_000
_FEW, _MANY = 5_000, 50_000

_MEASURE = """async ([name, url, knowsPositions, sgf, visits]) => {
  const recorded = pyodide.toPy(await (await fetch(url, { cache: "no-store" })).arrayBuffer());
  const network = pyodide.globals.get("FreeNetwork")(recorded, knowsPositions);
  const figure = await pyodide.globals.get(name)(network, sgf, visits);
  for (const each of [recorded, network]) each.destroy();
  return figure;
}"""


def rows(bench: Bench) -> Iterator[Row]:
    site, net = bench.site(_NET), find_test_network(_NET)
    site |= exposing_pyodide(site)
    with bench.blank_page(site) as page:
        Tab(page, _NET)  # only for its Python, set up as the product has it
        _engine_worker(page).evaluate("(code) => void pyodide.runPython(code)", Path(free_network.__file__).read_text())
        graph = LoadedGraph(page, site, read_network(net.read_bytes(), _NET), "tuned")

        def cost(unit: str, stage: str, visits: int) -> Measure:
            return partial(_under_pyodide, page, site, f"{unit}_per_visit", _STAGES[stage], visits)

        sides = {stage: cost("seconds", stage, _RECORDED_VISITS) for stage in _STAGES} | {
            "graph": graph.evaluations_per_second
        }
        for measure in sides.values():
            measure(bench.games[0])  # not counted: a browser optimises WASM only once it has run for a while
        figures = bench.in_turns(sides)
        for stage in _STAGES:
            what, speeds = f"visits/s with a free network, Pyodide, {stage}", [1 / each for each in figures[stage]]
            yield ratio(what, speeds, f"{_NET}'s evaluations/s", figures["graph"], at_least(25))

        figures = bench.in_turns({str(visits): cost("seconds", "middle game", visits) for visits in (_FEW, _MANY)})
        few, many = ([1e6 * each for each in figures[str(visits)]] for visits in (_FEW, _MANY))
        yield ratio(f"µs a visit at {_MANY:,} visits", many, f"at {_FEW:,}", few, at_most(1.2))

        # Tracing memory is slow, and its figures do not drift, so one game serves for the long search.
        few = [cost("bytes", "middle game", _FEW)(game) for game in bench.games]
        many = [cost("bytes", "middle game", _MANY)(bench.games[0])]
        yield ratio(f"bytes a visit at {_MANY:,} visits", many, f"at {_FEW:,}", few[:1], at_most(1.2))
        yield amount("search memory a visit, with ownership", [each / 1000 for each in few], at_most(3, " KB"))


def feeding_rows(bench: Bench) -> Iterator[Row]:
    """How well a review under Pyodide feeds a stand-in for a GPU."""
    site = bench.site(_NET)
    site |= exposing_pyodide(site)
    with bench.blank_page(site) as page:
        Tab(page, _NET)
        worker, shares = _engine_worker(page), []
        for module in (free_network, feeding):
            worker.evaluate("(code) => void pyodide.runPython(code)", Path(module.__file__).read_text())
        site["recording"] = recording_of(_sgf_at(bench.games[0], _STAGES["middle game"]))
        for game in long_games(bench):
            arguments = ["feeding", urljoin(page.url, "recording"), False, game_to_sgf(game), USUAL_VISITS]
            shares.append([100 * share for share in json.loads(worker.evaluate(_MEASURE, arguments))])
    busy, full = zip(*shares, strict=True)
    what = f"time that a stand-in for {feeding.EVALUATIONS_PER_SECOND:,} evaluations/s is busy in a review, Pyodide"
    yield amount(what, busy, at_least(85, "%"))
    yield amount("how full its batches are", full, at_least(95, "%"))


def _under_pyodide(page: Page, site: Files, function: str, stage: float, visits: int, game: Game) -> float:
    sgf = _sgf_at(game, stage)
    site["recording"] = recording_of(sgf)
    # Longer searches would find a part of their positions in the recording, and not the same part.
    arguments = [function, urljoin(page.url, "recording"), visits == _RECORDED_VISITS, sgf, visits]
    return float(_engine_worker(page).evaluate(_MEASURE, arguments))


def _engine_worker(page: Page) -> Worker:
    return next(worker for worker in page.workers if "engine.worker" in worker.url)


def _sgf_at(game: Game, stage: float) -> str:
    """Under the rules of the other rows, whose superko and pass-alive areas make a visit the dearest."""
    return game_to_sgf(first_moves(game, int(stage * len(game.moves)), "tromp-taylor"))


@cache
def recording_of(sgf: str) -> bytes:
    """The real network's answers in a search."""
    batches: list[Inputs] = []
    answers: list[asyncio.Future[Outputs]] = []

    async def record() -> bytes:
        async with open_engine(find_test_network(_NET), free_network.CONFIG) as engine:
            [device] = engine.evaluator.backend.devices
            submit = device.submit

            def submit_and_keep(batch: Inputs) -> asyncio.Future[Outputs]:
                batches.append(batch)
                answers.append(submit(batch))
                return answers[-1]

            device.submit = submit_and_keep
            await engine.analyze(free_network.game_of(sgf), visits=_RECORDED_VISITS, ownership=True)
            return free_network.recording(batches, await asyncio.gather(*answers))

    with ThreadPoolExecutor(1) as thread:  # Playwright keeps this thread's event loop busy
        return thread.submit(asyncio.run, record()).result()
