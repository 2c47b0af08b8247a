"""A setup at work: its workers, and their sessions, which have to give the known answer before they are used."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from pyengine.graph import Graph, GraphOptions, OnnxFile
from pyengine.inference import known_answer
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.inference.bridge.hardware import Workers, WorkerSession, from_js, run_once
from pyengine.inference.bridge.setups import QUICK_ON_CPU, Choices, Setup
from pyengine.inference.ledger import Ledger
from pyengine.inference.sessions import Sessions, rows_that_fit
from pyengine.inference.workers import WorkerPlan
from pyengine.model.catalogue import CATALOGUE
from pyengine.model.tensors import Floats

# The tests put these through the check, with the very runtime that the site carries.
PASSED_ON_WASM = ("b6c96", "b10c128")

_PASSED_HASHES = {CATALOGUE[name].sha256 for name in PASSED_ON_WASM}
_PLAIN = GraphOptions("plain")


class WorkerDevice:
    def __init__(self, choices: Choices, setup: Setup, plan: WorkerPlan, workers: Workers) -> None:
        self.setup = setup
        self.lanes = plan.workers
        self.batch_size = setup.batch_size or choices.batch_sizes(setup, plan)[0]
        self.successor: asyncio.Future[WorkerDevice] | None = None  # once this one has failed
        self._choices = choices
        self._workers = workers
        self._captured_sizes = choices.captured_sizes(setup, plan, self.batch_size)
        self._copies = len(self._captured_sizes) or 1  # of each graph's weights
        self._capture_failure: InferenceError | None = None
        self._passed: set[GraphOptions] = set()
        self.sessions = Sessions(
            choices.network,
            self._open_on_gpu if setup.provider == "webgpu" else self._open_on_cpu,
            build=choices.graph_for,
            form="auto" if len(choices.forms(setup)) > 1 else setup.graph.form,
            options=setup.graph,
            budget=plan.budget // self._copies,
            most_rows=self._most_rows,
            opens_checked=True,
        )

    @classmethod
    async def start(cls, choices: Choices, setup: Setup) -> "WorkerDevice":
        plan = choices.plan(setup)
        workers = await from_js(choices.hardware.open(setup.provider, plan.workers, plan.threads))
        device = cls(choices, setup, plan, workers)
        try:
            await device.sessions.prepare(*choices.board)
        except BaseException:
            device.close()
            raise
        return device

    @property
    def info(self) -> DeviceInfo:
        setup, gpu = self.setup, self._choices.hardware.gpu
        name = gpu.name if gpu and setup.provider == "webgpu" else "CPU"
        return DeviceInfo(setup.provider, name, setup.graph.precision, self._workers.threads, self.sessions.form)

    @property
    def captures(self) -> bool:
        return bool(self._captured_sizes) and not self._capture_failure

    @property
    def death(self) -> str | None:
        return self._workers.death

    @property
    def weight_bytes(self) -> int:
        """In each worker."""
        return self.sessions.weight_bytes * self._copies

    def resize(self, batch_size: int) -> None:
        """Has no effect where the sizes were captured."""
        if not self._captured_sizes:
            self.batch_size = batch_size

    def warnings(self) -> list[str]:
        settings, granted, wanted = self._choices.settings, self._workers.threads, self._choices.threads
        on_gpu = self.setup.provider == "webgpu"
        warnings = []
        if self._capture_failure:
            warnings.append(f"WebGPU runs without graph capture, which failed: {self._capture_failure}")
        if settings.onnx_graph_capture and not on_gpu:
            warnings.append("onnxGraphCapture has no effect while WASM is in use.")
        if settings.onnx_num_threads and on_gpu:
            warnings.append("threads has no effect while WebGPU is in use.")
        if granted < wanted and not on_gpu:
            warnings.append(
                f"Only {granted} of {wanted} threads are in use: without cross-origin isolation each needs "
                "its own copy of the network, and no more fit in memory."
            )
        return warnings

    def close(self) -> None:
        self.sessions.close()
        self._workers.close()

    def _most_rows(self, graph: Graph) -> int:
        return min(rows_that_fit(graph), self.batch_size) if self._captured_sizes else rows_that_fit(graph)

    async def _open_on_cpu(self, graph: Graph) -> WorkerSession:
        """WASM's arithmetic is the same everywhere, so a form that has passed once is trusted from then on."""
        choices = self._choices
        passes, key = Ledger(choices.hardware.passes, "passes"), choices.lasting_name(graph.options)
        is_reference = graph.form == "plain" or isinstance(choices.network, OnnxFile)
        has_passed = choices.sha256 in _PASSED_HASHES and graph.options == GraphOptions(runs_on="wasm")
        if is_reference or has_passed or graph.options in self._passed or key in passes.entries():
            return await WorkerSession.open(self._workers, "wasm", graph)
        session = await self._open_checked(graph, self._ask_cpu(graph))
        if key:
            passes.enter(key, True)
        return session

    async def _open_on_gpu(self, graph: Graph) -> WorkerSession:
        """A GPU picks its shaders by shape, so every size of board is checked."""
        # A large network takes seconds on the CPU, so on further boards its batches need only agree with each other.
        is_slow = graph.options in self._passed and self._choices.weight_bytes(_PLAIN) > QUICK_ON_CPU
        known = None if is_slow else self._ask_cpu(graph)
        if not self.captures:
            return await self._open_checked(graph, known)
        sizes = sorted({min(size, rows_that_fit(graph)) for size in self._captured_sizes})
        try:
            return await self._open_checked(graph, known, *sizes)
        except InferenceError as failure:
            session = await self._open_checked(graph, known)  # if this fails too, capture was not to blame
            self._capture_failure = failure
            return session

    async def _open_checked(self, graph: Graph, known: Awaitable[Floats] | None, *captured: int) -> WorkerSession:
        """On the graph itself, so that its weights are worked out only once, and its first real batch finds it warm."""
        provider, header = self.setup.provider, self._choices.network.header
        usual_sizes = sorted({1, min(self.batch_size, rows_that_fit(graph))}) if provider == "webgpu" else [1]
        session = await WorkerSession.open(self._workers, provider, graph, captured_sizes=captured)
        with _closing_on_failure(session):
            expected = None
            for rows in captured or usual_sizes:
                question = known_answer.question_for(header, graph, rows)
                if captured:  # the first run records, and it is the replay, with other inputs, that has to be right
                    await session.run(replace(question, spatial=np.ones_like(question.spatial)))
                answers = (await session.run(question)).reshape(rows, -1)
                if expected is None:
                    expected = await known if known else answers[0]
                if not all(known_answer.agrees(answer, expected, graph.options.precision) for answer in answers):
                    raise InferenceError(f"it gives wrong answers in a batch of {rows}")
        self._passed.add(graph.options)
        return session

    def _ask_cpu(self, graph: Graph) -> asyncio.Future[Floats]:
        """A worker answers while Python works out the weights of the graph that is to be checked."""
        plain = self._choices.graph_for(graph.width, graph.height, _PLAIN)
        return run_once(self._workers, plain, known_answer.question_for(self._choices.network.header, plain, 1))


@contextmanager
def _closing_on_failure(session: WorkerSession) -> Iterator[None]:
    try:
        yield
    except BaseException:
        session.close()
        raise
