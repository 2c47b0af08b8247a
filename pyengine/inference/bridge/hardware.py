"""The objects that JavaScript hands in, and a session on them."""

import asyncio
from collections.abc import Awaitable, Iterator, Sequence, Sized
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyengine.graph import Graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.devices.host import Pause
from pyengine.inference.devices.memory import Store
from pyengine.model.tensors import Floats, Inputs

T = TypeVar("T")


class JsWorkers(Protocol):
    """The inference workers of one setup: `WorkerPool` in web/src/engine/inference/pool.ts."""

    threads: int
    death: str | None

    def allocate(self, size: int) -> Sized: ...
    def write(self, target: Sized, offset: int, source: NDArray[np.uint8]) -> None: ...
    def read(self, source: Sized, target: Floats) -> None: ...
    def load(
        self, graph: bytes, path: str, weights: Sized, provider: str, is_tuned: bool, *captured_sizes: int
    ) -> Awaitable[int]: ...
    def run(self, session: int, *arrays: Floats) -> Awaitable[Sized]: ...
    def runOnce(self, graph: bytes, path: str, weights: Sized, *arrays: Floats) -> Awaitable[Sized]: ...  # noqa: N802
    def drop(self, session: int) -> None: ...
    def close(self) -> None: ...


class Gpu(Protocol):
    """A WebGPU adapter, as the browser describes it."""

    name: str
    isSoftware: bool  # noqa: N815
    hasHalf: bool  # noqa: N815


class Hardware(Protocol):
    """The tab's cores, memory and GPU: `Hardware` in web/src/engine/inference/hardware.ts."""

    cores: int
    memory: int
    hasThreads: bool  # noqa: N815
    gpu: Gpu | None
    software: str  # changes with the browser, onnxruntime-web and this package
    tunings: Store
    passes: Store

    def open(self, build: str, workers: int, threads: int) -> Awaitable[JsWorkers]: ...


@dataclass
class WorkerSession:
    """A `Session` in web workers."""

    workers: JsWorkers
    number: int
    graph: Graph

    @classmethod
    async def open(
        cls,
        workers: JsWorkers,
        provider: str,
        graph: Graph,
        pause: Pause | None = None,
        captured_sizes: Sequence[int] = (),
    ) -> Self:
        """Load a graph into the workers.

        Working out the weights takes the search's own thread, so `pause` is awaited after each array.

        With `captured_sizes` (web/src/engine/inference/captured.ts), no batch may be larger than the largest of them.
        """
        weights = workers.allocate(graph.weights.size)
        for offset, data in graph.weights:
            workers.write(weights, offset, data)
            if pause:
                await pause()
        loading = workers.load(
            graph.model, graph.weights.location, weights, provider, graph.form == "tuned", *captured_sizes
        )
        return cls(workers, await from_js(loading), graph)

    def run(self, batch: Inputs) -> Awaitable[Floats]:
        return _collect(self.workers, self.workers.run(self.number, *_feeds(self.graph, batch)))

    def close(self) -> None:
        self.workers.drop(self.number)


def run_once(workers: JsWorkers, graph: Graph, batch: Inputs) -> asyncio.Future[Floats]:
    """Run one batch on the CPU. It has started when this returns, and need not be awaited."""
    weights = workers.allocate(graph.weights.size)
    for offset, data in graph.weights:
        workers.write(weights, offset, data)
    running = workers.runOnce(graph.model, graph.weights.location, weights, *_feeds(graph, batch))
    answer = asyncio.ensure_future(_collect(workers, running))
    answer.add_done_callback(lambda done: done.cancelled() or done.exception())  # or asyncio would print it
    return answer


def _feeds(graph: Graph, batch: Inputs) -> Iterator[Floats]:
    """JavaScript takes an array's memory as it lies, whatever its type and strides."""
    return (np.ascontiguousarray(array, np.float32) for array in graph.feeds(batch).values())


async def _collect(workers: JsWorkers, running: Awaitable[Sized]) -> Floats:
    result = await from_js(running)
    packed = np.empty(len(result), np.float32)
    workers.read(result, packed)
    return packed


async def from_js(promise: Awaitable[T], failure: type[Exception] = InferenceError) -> T:
    """Await a promise. If it is rejected, raise `failure` with its message."""
    try:
        return await promise
    except Exception as error:  # a JavaScript error, whose class exists only under Pyodide
        raise failure(getattr(error, "message", None) or str(error)) from error
