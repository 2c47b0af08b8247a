"""Self-tuning in a browser. Each candidate gets a worker of its own, so a search never queues behind it."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from pyengine.graph import Graph, GraphOptions
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge.hardware import Workers, WorkerSession, from_js
from pyengine.inference.bridge.setups import QUICK_ON_CPU, Choices, Setup
from pyengine.inference.tuning import Activity, Candidate, Choice, Tuner
from pyengine.model.tensors import Floats, Inputs

_REFERENCE = Setup("wasm", GraphOptions("plain"))


class Contest:
    """Between the setups that are open to one network.

    `room` gives the bytes that one more worker may load, beside the engine's own and others that hold the given bytes.
    """

    def __init__(self, choices: Choices, activity: Activity, room: Callable[[Sequence[int]], int]) -> None:
        self._choices = choices
        self._activity = activity
        self._room = room
        self._setups = {setup.name: setup for setup in _entrants(choices)}
        self._in_use = choices.setups[0]
        self._captures = False
        self._trials: list[_Trial] = []

    def remembered(self) -> Setup | None:
        return self._setup_of(self._tuner(self._candidates()).recall())

    async def hold(self, in_use: Setup, captures: bool) -> Setup | None:
        """Is cancelled if the setup in use cannot be timed: a slower one would win, and be remembered."""
        self._in_use, self._captures = in_use, captures
        candidates = self._candidates()
        if sum(len(candidate.batch_sizes) for candidate in candidates) == 1:
            return None
        build = partial(self._choices.graph, _REFERENCE.graph)
        # Either build of onnxruntime-web runs on the CPU, and this one needs no download.
        reference = Candidate("the reference", build, partial(self._open, in_use.provider, 1, _REFERENCE))
        header = self._choices.network.header
        return self._setup_of(await self._tuner(candidates).tune(header, reference, self._activity))

    def _tuner(self, candidates: Sequence[Candidate]) -> Tuner:
        choices = self._choices
        usual_batch_size = choices.batch_sizes(self._in_use, choices.plan(self._in_use))[0]
        return Tuner(choices.hardware.tunings, _key(choices), candidates, usual_batch_size)

    def _setup_of(self, choice: Choice | None) -> Setup | None:
        return replace(self._setups[choice.name], batch_size=choice.batch_size) if choice else None

    def _candidates(self) -> list[Candidate]:
        return [self._candidate(setup) for setup in sorted(self._setups.values(), key=lambda s: s != self._in_use)]

    def _candidate(self, setup: Setup) -> Candidate:
        plan = self._choices.plan(setup)
        return Candidate(
            setup.name,
            partial(self._choices.graph, setup.graph),
            partial(self._open, setup.provider, plan.threads, setup),
            self._choices.batch_sizes(setup, plan)[1],
            setup.graph.precision,
            # One worker is timed. The others count half, since browsers report hyperthreads and slow cores too.
            parallelism=(plan.workers + 1) / 2,
        )

    async def _open(self, build: str, threads: int, setup: Setup, graph: Graph) -> "_Trial":
        is_vital = setup == self._in_use
        if self._choices.weight_bytes(self._in_use.graph) > self._room([]):
            raise asyncio.CancelledError
        if graph.weights.size > self._room([each.graph.weights.size for each in self._trials if each.is_open]):
            raise InferenceError("it needs too much memory")
        with _cancelling_on_failure(is_vital):
            workers = await from_js(self._choices.hardware.open(build, 1, threads))
        is_captured = self._captures and setup.provider == "webgpu"
        load = partial(WorkerSession.open, workers, setup.provider, graph, self._activity.lull)
        self._trials.append(trial := _Trial(workers, graph, load, is_vital, is_captured))
        return trial


@dataclass(slots=True)
class _Trial:
    """It loads its graph for the first batch, which is never timed, and under capture again for each new size."""

    workers: Workers
    graph: Graph
    load: Callable[[Sequence[int]], Awaitable[WorkerSession]]
    is_vital: bool
    is_captured: bool
    is_open: bool = True
    _session: WorkerSession | None = None
    _sizes: Sequence[int] = ()

    async def run(self, batch: Inputs) -> Floats:
        sizes = [len(batch.spatial)] if self.is_captured else []
        with _cancelling_on_failure(self.is_vital):
            if self._session is None or sizes != self._sizes:
                if self._session:
                    self._session.close()
                self._session, self._sizes = await self.load(sizes), sizes
            return await self._session.run(batch)

    def close(self) -> None:
        self.is_open = False
        self.workers.close()  # a worker's heap never shrinks


@contextmanager
def _cancelling_on_failure(is_vital: bool) -> Iterator[None]:
    try:
        yield
    except InferenceError as error:
        if is_vital:
            raise asyncio.CancelledError from error
        raise


def _entrants(choices: Choices) -> list[Setup]:
    """Beside a GPU, the CPU enters once, and not with a network that would take it many seconds."""
    first, *others = choices.defaults
    own = [setup for setup in choices.setups if setup.provider == first.provider]
    return own + [setup for setup in others if choices.weight_bytes(_REFERENCE.graph) <= QUICK_ON_CPU]


def _key(choices: Choices) -> str:
    hardware, gpu = choices.hardware, choices.hardware.gpu
    machine = hardware.software, hardware.cores, hardware.memory, hardware.hasThreads, gpu.name if gpu else None
    size = choices.board, choices.weight_bytes(choices.setups[0].graph)
    facts = machine, size, replace(choices.settings, onnx_auto_tune=None), choices.setups
    return f"{choices.network.header.name} {hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"
