"""One of a network's sessions: its device, and what it falls back on."""

import asyncio
from collections.abc import Awaitable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from pyengine.graph import Graph, Model, build_graph
from pyengine.inference import known_answer, notes
from pyengine.inference.backend import DeviceInfo, InferenceError, require_finite
from pyengine.inference.native.child import compile_into_cache, in_daemon
from pyengine.inference.native.providers import CPU, Setup, Target
from pyengine.inference.native.runtime import Job, Runner, cache_for
from pyengine.inference.native.settings import Settings
from pyengine.inference.native.setups import good_batch_size
from pyengine.inference.sessions import Sessions
from pyengine.inference.tuning import Activity
from pyengine.model.tensors import Floats, Inputs, Outputs

_COMPILED = "complete"  # a file that marks a cache


@dataclass(frozen=True, slots=True)
class Shared:
    """What all sessions of a network have in common."""

    model: Model
    usual_board: tuple[int, int]
    largest_board: tuple[int, int]
    budget: int  # bytes of weights for each session
    cache_root: Path | None
    activity: Activity


class NativeDevice:
    """Uses the first of `setups`. When that fails on a batch which a later one can run, the later one takes over."""

    def __init__(self, shared: Shared, settings: Settings, setups: Sequence[Setup]) -> None:
        self.max_batch_size = settings.max_batch_size
        self._shared = shared
        self._settings = settings
        self._stages = [_Stage(shared, setup, has_free_form=settings.form is None) for setup in setups]

    @property
    def setup(self) -> Setup:
        return self._stages[0].setup

    @property
    def info(self) -> DeviceInfo:
        setup, form = self.setup, self._stages[0].sessions.form
        return DeviceInfo(setup.target.provider, setup.target.label, setup.precision, setup.threads, form)

    @property
    def batch_size(self) -> int:
        return good_batch_size(self.setup, self._settings)

    @property
    def lanes(self) -> int:
        return self.setup.lanes

    def resize(self, batch_size: int) -> None:
        """Only for a setup that does not compile its batch size."""
        self._stages[0].setup = replace(self.setup, batch_size=batch_size)

    async def start(self) -> None:
        """Compile, check and warm up now, and not on a game's clock. The CPU provider is quick enough to wait."""
        while (stage := self._stages[0]).setup.target.provider != "cpu":
            try:
                await stage.sessions.prepare(*self._shared.usual_board)
                return
            except InferenceError as error:
                if len(self._stages) == 1:
                    raise
                self._move_on_to(self._stages[1], error)

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        stage, *later = self._stages
        running = stage.sessions.submit(batch)
        if later:
            running = asyncio.ensure_future(self._or_later(running, later, batch))
        self._shared.activity.watch(running)
        return running

    def close(self) -> None:
        for stage in self._stages:
            stage.close()

    async def _or_later(self, running: Awaitable[Outputs], later: Sequence["_Stage"], batch: Inputs) -> Outputs:
        try:
            return require_finite(await running)
        except InferenceError as error:
            for stage in later:
                try:
                    outputs = require_finite(await stage.sessions.submit(batch))
                except InferenceError:
                    continue
                self._move_on_to(stage, error)
                return outputs
            raise

    def _move_on_to(self, stage: "_Stage", cause: InferenceError) -> None:
        if stage in self._stages[1:]:  # another batch may have got there first
            notes.warn(f"Warning: {self.setup.name} failed, so {stage.setup.name} takes over. {cause}")
            while self._stages[0] is not stage:
                self._stages.pop(0).close()


class _Stage:
    """A setup with its sessions. Until one is asked for, it costs nothing."""

    def __init__(self, shared: Shared, setup: Setup, *, has_free_form: bool) -> None:
        self.setup = setup
        self._shared = shared
        # onnxruntime lets go of the GIL, so the search goes on while these threads run batches.
        self._workers = ThreadPoolExecutor(setup.lanes, "pyengine-inference")
        is_trusted = setup.target.provider == "cpu"
        self.sessions = Sessions(
            shared.model,
            self._open if is_trusted else self._open_checked,
            budget=shared.budget,
            form="auto" if has_free_form and setup.graph.form == "tuned" else setup.graph.form,
            options=setup.graph,
            masked_size=shared.largest_board,
            most_rows=(lambda _: setup.batch_size) if setup.compiles_batch_size else None,
            opens_checked=not is_trusted,
        )

    def close(self) -> None:
        self.sessions.close()
        self._workers.shutdown(wait=False, cancel_futures=True)

    async def _open(self, graph: Graph, setup: Setup | None = None, cache: Path | None = None) -> "LocalSession":
        job = Job(setup or self.setup, graph.model, graph.inputs, cache)
        return await asyncio.wrap_future(self._workers.submit(LocalSession, job, graph, self._workers))

    async def _open_checked(self, graph: Graph) -> "LocalSession":
        """On the graph itself, since a provider picks its kernels by shape and each other graph would be compiled."""
        setup, header = self.setup, self._shared.model.header
        cache = await asyncio.wrap_future(in_daemon(lambda: self._compile(graph)))
        session = await self._open(graph, setup, cache)
        try:
            _report_placement(session.runner, setup)
            known = await self._known_answer(graph)
            await known_answer.check(session.run, graph, header, known, setup.batch_size, setup.lowest_precision)
        except BaseException:
            session.close()
            raise
        return session

    def _compile(self, graph: Graph) -> Path | None:
        setup = self.setup
        cache = cache_for(setup, graph.model, graph.weights, self._shared.cache_root)
        if setup.target.compiles and not (cache and (cache / _COMPILED).exists()):
            notes.warn(f"Compiling for {setup.name}. This can take minutes{', once' if cache else ''}")
            if cache:
                batch = known_answer.question_for(self._shared.model.header, graph, setup.batch_size)
                compile_into_cache(Job(setup, graph.model, graph.inputs, cache), graph, graph.feeds(batch))
                (cache / _COMPILED).touch()
        return cache

    async def _known_answer(self, graph: Graph) -> Outputs:
        model = self._shared.model
        plain = build_graph(model, graph.width, graph.height, "plain")
        with closing(await self._open(plain, reference_setup(self.setup.threads))) as session:
            return plain.split(await session.run(known_answer.question_for(model.header, plain, 1)))


class LocalSession:
    def __init__(self, job: Job, graph: Graph, workers: ThreadPoolExecutor) -> None:
        self.runner = Runner(job, graph.weights.joined())
        self._graph = graph
        self._workers = workers

    def run(self, batch: Inputs) -> asyncio.Future[Floats]:
        return asyncio.wrap_future(self._workers.submit(lambda: self.runner.run(self._graph.feeds(batch))))

    def close(self) -> None:
        self.runner.stop()


def reference_setup(threads: int) -> Setup:
    return Setup(Target("cpu", CPU), threads=threads)


def _report_placement(runner: Runner, setup: Setup) -> None:
    if (placement := runner.placement()) is None:
        notes.inform("Which nodes fall back to the CPU is known only from onnxruntime 1.24")
        return
    nodes, on_cpu = placement
    if nodes and on_cpu.total() == nodes:
        raise InferenceError(f"{setup.target.provider} takes none of the graph's nodes")
    if on_cpu:
        operators = ", ".join(f"{count} {operator}" for operator, count in on_cpu.most_common())
        notes.warn(f"Warning: with {setup.name}, {on_cpu.total()} of {nodes} nodes fall back to the CPU: {operators}")
    else:
        notes.inform(f"All {nodes} nodes run on {setup.target.provider}")
