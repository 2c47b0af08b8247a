"""A session for each size of board, in the fastest form that fits."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

import numpy as np

from pyengine.graph import BoardSizeError, Graph, GraphOptions, Model, OnnxFile
from pyengine.inference.backend import InferenceError
from pyengine.model.tensors import Floats, Inputs, Outputs

T = TypeVar("T")

_MB = 2**20
_WORKING_BYTES = 256 * _MB  # a batch that needs more runs in parts
_MOST_SIZES = 8  # even a tiny session keeps threads and working memory


class Session(Protocol):
    """A graph, loaded on a device."""

    def run(self, batch: Inputs) -> Awaitable[Floats]:
        """Start the batch before returning. The result is the graph's output, flat or not."""

    def close(self) -> None: ...


class _Closable(Protocol):
    def close(self) -> None: ...


@dataclass(slots=True)
class _Loaded:
    graph: Graph
    session: Session
    runs: set[asyncio.Future[Floats]] = field(default_factory=set)


class Sessions:
    """Opens sessions as batches need them, and drops the longest unused to keep their weights within `budget` bytes.

    A size gets the first of `graphs` that fits and opens. `most_rows` gives the largest batch that a graph's session is
    to run. Whatever a host raises reaches callers as `InferenceError`.
    """

    def __init__(
        self,
        network: Model,
        graphs: Sequence[GraphOptions],
        build: Callable[[int, int, GraphOptions], Graph],
        open_session: Callable[[Graph], Awaitable[Session]],
        budget: int,
        most_rows: Callable[[Graph], int],
    ) -> None:
        self._network = network
        self._graphs = graphs[:1] if isinstance(network, OnnxFile) else graphs
        self._build = build
        self._open_session = open_session
        self._budget = budget
        self._most_rows = most_rows
        self.form = graphs[0].form  # of the latest session; before there is one, the first choice
        self._loaded: dict[tuple[int, int], _Loaded] = {}  # the longest unused first
        self._loading: asyncio.Future[None] | None = None
        self._pending: dict[asyncio.Future[Any], asyncio.Task[Any]] = {}
        self._closed = False

    def prepare(self, width: int, height: int) -> asyncio.Future[Graph]:
        """Load a size before its first batch, which also shows whether the device can run the network at all."""

        async def load() -> Graph:
            return (await self._load(width, height)).graph

        return self._promise(load())

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        """As `Backend.submit`. A size that a file lacks raises at once, so that no device gets the blame."""
        height, width = batch.spatial.shape[2:]
        if isinstance(self._network, OnnxFile):
            try:
                self._network.graph_for(width, height)
            except BoardSizeError as error:
                raise InferenceError(str(error)) from None
        loaded = self._use(width, height)
        started = self._start(loaded, batch) if loaded else None

        async def evaluate() -> Outputs:
            graph, runs = started or self._start(await self._load(width, height), batch)
            return graph.split(await _joined(runs), width, height)

        return self._promise(evaluate())

    def close(self) -> None:
        self._closed = True
        for task in self._pending.values():
            task.cancel()
        while self._loaded:
            self._loaded.popitem()[1].session.close()

    @property
    def weight_bytes(self) -> int:
        return sum(loaded.graph.weights.size for loaded in self._loaded.values())

    @property
    def _name(self) -> str:
        return f"The network {self._network.header.name}"

    def _promise(self, work: Coroutine[None, None, T]) -> asyncio.Future[T]:
        """A future that always settles. Cancelling it lets the work go on, since others may wait for the same load."""
        promise: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def settle(task: asyncio.Task[T]) -> None:
            del self._pending[promise]
            error = InferenceError("The back end is closed.") if task.cancelled() else task.exception()
            if promise.done():
                return
            if error is None:
                promise.set_result(task.result())
            elif isinstance(error, InferenceError):
                promise.set_exception(error)
            else:
                failure = InferenceError(f"{self._name} could not be evaluated: {_describe(error)}")
                failure.__cause__ = error
                promise.set_exception(failure)

        task = self._pending[promise] = asyncio.ensure_future(work)
        task.add_done_callback(settle)
        if self._closed:
            task.cancel()
        return promise

    def _start(self, loaded: _Loaded, batch: Inputs) -> tuple[Graph, Sequence[asyncio.Future[Floats]]]:
        step = self._most_rows(loaded.graph)
        runs = [_run(loaded.session, _rows(batch, slice(at, at + step))) for at in range(0, len(batch.spatial), step)]
        for run in runs:
            loaded.runs.add(run)
            run.add_done_callback(partial(_forget, loaded.runs))
        return loaded.graph, runs

    def _use(self, width: int, height: int) -> _Loaded | None:
        for size, loaded in self._loaded.items():
            if loaded.graph.serves(width, height):
                self._loaded[size] = self._loaded.pop(size)
                return loaded
        return None

    async def _load(self, width: int, height: int) -> _Loaded:
        # One at a time, to keep within the budget. An asyncio.Lock would tie this object to one event loop.
        while not (loaded := self._use(width, height)) and self._loading:
            await asyncio.wait([self._loading])
        if loaded:
            return loaded
        self._loading = asyncio.get_running_loop().create_future()
        try:
            loaded = self._loaded[width, height] = await self._open_best(width, height)
        finally:
            self._loading.set_result(None)
            self._loading = None
        self.form = loaded.graph.form
        return loaded

    async def _open_best(self, width: int, height: int) -> _Loaded:
        faults = []
        for options in self._graphs:
            graph, form = self._build(width, height, options), options.form
            try:
                self._check_fit(graph)
                await self._make_room(graph.weights.size)
                return _Loaded(graph, await self._open_session(graph))
            except Exception as error:  # each host has its own kinds, and a smaller form may still load
                faults.append(f"the {form} form failed: {_describe(error)}")
        raise InferenceError(f"{self._name} cannot run on this device at {width}x{height}: {'; '.join(faults)}.")

    def _check_fit(self, graph: Graph) -> None:
        if graph.weights.size > self._budget:
            need, budget = graph.weights.size / _MB, self._budget / _MB
            raise InferenceError(f"it needs {need:,.0f} MB of memory, and {budget:,.0f} MB is allowed")

    async def _make_room(self, size: int) -> None:
        while len(self._loaded) >= _MOST_SIZES or size + self.weight_bytes > self._budget:
            oldest = self._loaded.pop(next(iter(self._loaded)))
            try:
                if oldest.runs:
                    await asyncio.wait(oldest.runs)
            finally:
                oldest.session.close()


@contextmanager
def closing_on_failure(opened: _Closable) -> Iterator[None]:
    """Close something if the block raises."""
    try:
        yield
    except BaseException:
        opened.close()
        raise


def rows_that_fit(graph: Graph) -> int:
    """The largest batch that a graph is run with at once."""
    return max(1, _WORKING_BYTES // graph.row_bytes)


def _run(session: Session, batch: Inputs) -> asyncio.Future[Floats]:
    try:
        return asyncio.ensure_future(session.run(batch))
    except Exception as error:  # a failure to start belongs in the future too
        failed: asyncio.Future[Floats] = asyncio.get_running_loop().create_future()
        failed.set_exception(error)
        return failed


async def _joined(runs: Sequence[asyncio.Future[Floats]]) -> Floats:
    return np.concatenate([part.ravel() for part in await asyncio.gather(*runs)])


def _forget(runs: set[asyncio.Future[Floats]], run: asyncio.Future[Floats]) -> None:
    runs.discard(run)
    if not run.cancelled():
        run.exception()  # after `close` nobody else looks, and asyncio would print it


def _rows(batch: Inputs, rows: slice) -> Inputs:
    return Inputs(batch.spatial[rows], batch.globals[rows], None if batch.metadata is None else batch.metadata[rows])


def _describe(error: BaseException) -> str:
    return "out of memory" if isinstance(error, MemoryError) else str(error).rstrip(". \n") or type(error).__name__
