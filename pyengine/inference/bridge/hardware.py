"""The objects that JavaScript hands in, and a session on them."""

from collections.abc import Awaitable, Callable, Sized
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyengine.graph import Graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.tuning import Store
from pyengine.model.tensors import Floats, Inputs

T = TypeVar("T")


class Workers(Protocol):
    """web/src/engine/device.ts."""

    threads: int

    def allocate(self, size: int) -> Sized: ...
    def write(self, target: Sized, offset: int, source: NDArray[np.uint8]) -> None: ...
    def read(self, source: Sized, target: Floats) -> None: ...
    def load(self, graph: bytes, path: str, weights: Sized, provider: str) -> Awaitable[int]: ...
    def run(self, session: int, *arrays: Floats) -> Awaitable[Sized]: ...
    def drop(self, session: int) -> None: ...
    def close(self) -> None: ...


class Gpu(Protocol):
    name: str
    isSoftware: bool  # noqa: N815
    hasHalf: bool  # noqa: N815


class Hardware(Protocol):
    """web/src/engine/hardware.ts."""

    cores: int
    memory: int
    hasThreads: bool  # noqa: N815
    gpu: Gpu | None
    software: str  # changes with the browser, onnxruntime-web and this package
    tunings: Store

    def open(self, build: str, workers: int, threads: int) -> Awaitable[Workers]: ...


@dataclass(frozen=True, slots=True)
class WorkerSession:
    workers: Workers
    number: int
    graph: Graph

    @classmethod
    async def open(
        cls, workers: Workers, provider: str, graph: Graph, give_way: Callable[[], Awaitable[None]] | None = None
    ) -> "WorkerSession":
        """Working out the weights takes the search's own thread, so `give_way` is awaited after each array."""
        weights = workers.allocate(graph.weights.size)
        for offset, data in graph.weights:
            workers.write(weights, offset, data)
            if give_way:
                await give_way()
        return cls(workers, await from_js(workers.load(graph.model, graph.weights.location, weights, provider)), graph)

    def run(self, batch: Inputs) -> Awaitable[Floats]:
        # JavaScript takes an array's memory as it lies, whatever its type and strides.
        arrays = (np.ascontiguousarray(array, np.float32) for array in self.graph.feeds(batch).values())
        return self._collect(self.workers.run(self.number, *arrays))

    def close(self) -> None:
        self.workers.drop(self.number)

    async def _collect(self, running: Awaitable[Sized]) -> Floats:
        result = await from_js(running)
        packed = np.empty(len(result), np.float32)
        self.workers.read(result, packed)
        return packed


async def from_js(promise: Awaitable[T]) -> T:
    try:
        return await promise
    except Exception as error:  # a JavaScript error, whose class exists only under Pyodide
        raise InferenceError(getattr(error, "message", None) or str(error)) from error
