"""The search alone, with a network that costs nothing. This file also runs under Pyodide.

The stand-in replays what a real network answered in a search of the same position. So the tree has its real shape, and
the inputs are computed and the outputs decoded as always. A position that it has not seen gets another one's answer.
"""

import asyncio
import gc
import io
import tracemalloc
from dataclasses import astuple
from itertools import cycle
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.go import Game
from pyengine.inference.backend import DeviceInfo
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Inputs, Outputs
from pyengine.records import read_records

BATCH = 16  # what the engine gives a GPU, the only device that comes near to costing nothing
# Recorded answers fit the board only under the symmetry that they were given in.
CONFIG = {"nnForcedSymmetry": 7, "numSearchThreads": 2 * BATCH, "onnxAutoTune": False, "maxSearchMemoryMB": 1024}
_KOMI_INPUT = 5


def recording(batches: list[Inputs], answers: list[Outputs]) -> bytes:
    file = io.BytesIO()
    columns = (map(_stones, batches), map(_is_whites_turn, batches), *zip(*map(astuple, answers), strict=True))
    for column in columns:
        np.save(file, np.concatenate(list(column)))
    return file.getvalue()


def _stones(batch: Inputs) -> NDArray[np.uint8]:
    return np.packbits(batch.spatial[:, 1:3].reshape(len(batch.spatial), -1) > 0, axis=1)


def _is_whites_turn(batch: Inputs) -> NDArray[np.bool_]:
    return batch.globals[:, _KOMI_INPUT] > 0


class FreeNetwork:
    info = DeviceInfo("none", "none", "fp32", 1, "plain")
    header = NetHeader("free", 8)
    lanes = 1
    batch_size = BATCH
    max_batch_size = None

    def __init__(self, recorded: bytes, knows_positions: bool) -> None:
        self.devices = [self]
        self.seconds = 0.0
        file = io.BytesIO(recorded)
        stones, turns, *self._heads = (np.load(file) for _ in range(2 + len(Outputs.__slots__)))
        self._rows = {each.tobytes(): row for row, each in enumerate(stones)} if knows_positions else {}
        self._others = {turn: cycle(np.flatnonzero(turns == turn).tolist()) for turn in (False, True)}

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        start = perf_counter()
        asked = zip(_stones(batch), _is_whites_turn(batch).tolist(), strict=True)
        rows = np.array([self._rows.get(stones.tobytes(), next(self._others[turn])) for stones, turn in asked])
        outputs = Outputs(*(head[rows] for head in self._heads))
        self.seconds += perf_counter() - start
        answer = asyncio.get_running_loop().create_future()
        answer.set_result(outputs)
        return answer

    def close(self) -> None:
        pass


def game_of(sgf: str) -> Game:
    return read_records(sgf.encode())[0].game()


async def seconds_per_visit(network: FreeNetwork, sgf: str, visits: int) -> float:
    """Without the stand-in's own time."""
    engine, game = AsyncEngine(network, Config(CONFIG)), game_of(sgf)
    gc.collect()
    start = perf_counter()
    analysis = await engine.analyze(game, visits=visits)
    return (perf_counter() - start - network.seconds) / analysis.visits


async def bytes_per_visit(network: FreeNetwork, sgf: str, visits: int) -> float:
    """All that a search with ownership leaves allocated: the tree, the cache and the remembered ladders."""
    engine, game = AsyncEngine(network, Config(CONFIG)), game_of(sgf)
    tracemalloc.start()
    try:
        analysis = await engine.analyze(game, visits=visits, ownership=True)
        return tracemalloc.get_traced_memory()[0] / analysis.visits
    finally:
        tracemalloc.stop()
