"""A setup at work: its workers and their sessions."""

import asyncio
from contextlib import closing

from pyengine.graph import Graph, build_graph
from pyengine.inference import known_answer
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.inference.bridge.hardware import Workers, WorkerSession, from_js
from pyengine.inference.bridge.setups import QUICK_ON_CPU, SMALL_BOARD, Choices, Setup
from pyengine.inference.sessions import Sessions
from pyengine.inference.workers import WorkerPlan
from pyengine.model.tensors import Floats


class WorkerDevice:
    def __init__(self, choices: Choices, setup: Setup, plan: WorkerPlan, workers: Workers) -> None:
        self.setup = setup
        self.lanes = plan.workers
        self.batch_size = setup.batch_size or choices.batch_sizes(setup, plan)[0]
        self.successor: asyncio.Future[WorkerDevice] | None = None  # once this one has failed
        self._choices = choices
        self._workers = workers
        is_gpu = setup.provider == "webgpu"
        self.sessions = Sessions(
            choices.network,
            self._open_on_gpu if is_gpu else self._open_on_cpu,
            open_reference=self._open_on_cpu if is_gpu else None,
            form="auto" if len(choices.forms(setup)) > 1 else setup.graph.form,
            options=setup.graph,
            budget=plan.budget,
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

    def warnings(self) -> list[str]:
        granted, wanted = self._workers.threads, self._choices.threads
        if self.setup.provider == "webgpu":
            return ["threads has no effect while WebGPU is in use."] if self._choices.settings.onnx_num_threads else []
        if granted < wanted:
            return [
                f"Only {granted} of {wanted} threads are in use: without cross-origin isolation each needs "
                "its own copy of the network, and no more fit in memory."
            ]
        return []

    def close(self) -> None:
        self.sessions.close()
        self._workers.close()

    async def _open_on_cpu(self, graph: Graph) -> WorkerSession:
        return await WorkerSession.open(self._workers, "wasm", graph)

    async def _open_on_gpu(self, graph: Graph) -> WorkerSession:
        """A GPU picks its shaders by shape, so being right on the small board does not make it right on this one."""
        session = await WorkerSession.open(self._workers, "webgpu", graph)
        if (graph.width, graph.height) == SMALL_BOARD:
            return session
        network, rows = self._choices.network, self.batch_size
        try:
            alone = await session.run(known_answer.question_for(network.header, graph, 1))
            together = await session.run(known_answer.question_for(network.header, graph, rows))
            # A large network would take seconds on the CPU, so its batches need only agree with each other.
            plain = build_graph(network, graph.width, graph.height, "plain")
            known = await self._ask_cpu(plain) if plain.weights.size <= QUICK_ON_CPU else alone
            answers = (alone, *together.reshape(rows, -1))
            if not all(known_answer.agrees(answer, known, graph.options.precision) for answer in answers):
                raise InferenceError("it gives wrong answers at this size")
        except BaseException:
            session.close()
            raise
        return session

    async def _ask_cpu(self, graph: Graph) -> Floats:
        with closing(await self._open_on_cpu(graph)) as session:
            return await session.run(known_answer.question_for(self._choices.network.header, graph, 1))
