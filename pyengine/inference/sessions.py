"""What every back end needs: a session for each board size, in the fastest form that fits and answers correctly."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol, TypeVar

import numpy as np

from pyengine.graph import FORMS, BoardSizeError, Graph, GraphOptions, Model, OnnxFile, build_graph
from pyengine.inference import known_answer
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


OpenSession = Callable[[Graph], Awaitable[Session]]


@dataclass(slots=True)
class _Loaded:
    graph: Graph
    session: Session
    runs: set[asyncio.Future[Floats]] = field(default_factory=set)


class Sessions:
    """Opens sessions as batches need them, and drops the longest unused to keep their weights within `budget` bytes.

    Whatever a host raises reaches callers as `InferenceError`.

    `options` holds but for its form. A masked graph is at least `masked_size`. `most_rows` gives the largest batch that
    a graph's session is to run. Each form has to give the plain one's answer on a small board, unless `opens_checked`
    says that `open_session` checks each session's answers itself. `build` stands in for `build_graph`.
    """

    def __init__(
        self,
        network: Model,
        open_session: OpenSession,
        *,
        budget: int,
        form: str = "auto",
        options: GraphOptions | None = None,
        masked_size: tuple[int, int] = (0, 0),
        most_rows: Callable[[Graph], int] | None = None,
        opens_checked: bool = False,
        build: Callable[[int, int, GraphOptions], Graph] | None = None,
    ) -> None:
        if form not in ("auto", *FORMS):
            raise ValueError(f"There is no graph form {form!r}; choose from auto, {', '.join(FORMS)}.")
        self._network = network
        self._open_session = open_session
        self._build = build or partial(build_graph, network)
        self._budget = budget
        self._options = options or GraphOptions()
        self._masked_size = masked_size
        self._most_rows = most_rows or rows_that_fit
        self._forms = FORMS if form == "auto" else (form,)
        if isinstance(network, OnnxFile):
            self._forms = (network.graph.form,)
        self.form = self._forms[0]  # of the latest session; before there is one, the first choice
        self._known: Floats | None = None
        self._correct = {"plain": True}
        if opens_checked or isinstance(network, OnnxFile):  # a file has no other form, and may not fit the question
            self._correct = dict.fromkeys(self._forms, True)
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
        if self._options.masked:
            width, height = max(width, self._masked_size[0]), max(height, self._masked_size[1])
        for form in self._forms:
            graph = self._build(width, height, replace(self._options, form=form))
            try:
                self._check_fit(graph)
                if await self._is_correct(form):
                    await self._make_room(graph.weights.size)
                    return _Loaded(graph, await self._open_session(graph))
                faults.append(f"the {form} form gives wrong answers")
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

    async def _is_correct(self, form: str) -> bool:
        if form not in self._correct:
            if self._known is None:
                self._known = await self._ask(GraphOptions("plain"))
            answer = await self._ask(replace(self._options, form=form))
            self._correct[form] = known_answer.agrees(answer, self._known, self._options.precision)
        return self._correct[form]

    async def _ask(self, options: GraphOptions) -> Floats:
        graph = self._build(known_answer.WIDTH, known_answer.HEIGHT, options)
        self._check_fit(graph)
        await self._make_room(graph.weights.size)
        session = await self._open_session(graph)
        try:
            _, runs = self._start(_Loaded(graph, session), known_answer.question(self._network.header))
            return await _joined(runs)
        finally:
            session.close()


def rows_that_fit(graph: Graph) -> int:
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
