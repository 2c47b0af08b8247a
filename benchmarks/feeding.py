"""How well a review keeps a fast device busy. This file runs under Pyodide, after free_network.py."""

import asyncio
from time import perf_counter
from typing import TYPE_CHECKING

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Inputs, Outputs
from pyengine.records import read_records
from pyengine.review import review_game

if TYPE_CHECKING:
    from benchmarks.free_network import FreeNetwork

EVALUATIONS_PER_SECOND = 1000


class PacedNetwork:
    """Gives a free network's answers at a GPU's pace: one batch after another, each as long as a full one."""

    header = NetHeader("b10c384-stand-in", 8)
    lanes = 1
    max_batch_size = None

    def __init__(self, free: "FreeNetwork") -> None:
        self.devices, self.info, self.batch_size = [self], free.info, free.batch_size
        self.rows: list[int] = []
        self._free = free
        self._free_at = 0.0

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        self.rows.append(len(batch.spatial))
        self._free_at = max(self._free_at, perf_counter()) + self.batch_size / EVALUATIONS_PER_SECOND
        outputs, answer = self._free.submit(batch).result(), asyncio.get_running_loop().create_future()
        asyncio.get_running_loop().call_later(self._free_at - perf_counter(), answer.set_result, outputs)
        return answer

    def close(self) -> None:
        pass


async def feeding(free: "FreeNetwork", sgf: str, visits: int) -> str:
    """The share of a review's time in which the device is busy, and how full its batches are, as JSON."""
    network, record = PacedNetwork(free), read_records(sgf.encode())[0]
    engine, start = AsyncEngine(network, Config({"nnForcedSymmetry": 7})), perf_counter()
    async for _ in review_game(engine, record, visits=visits):
        pass
    busy = len(network.rows) * network.batch_size / EVALUATIONS_PER_SECOND / (perf_counter() - start)
    return str([busy, sum(network.rows) / len(network.rows) / network.batch_size])
