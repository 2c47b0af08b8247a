"""The back end for Pyodide: onnxruntime-web in other workers, reached through web/src/engine/hardware.ts."""

import asyncio
from collections.abc import Awaitable, Sized
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyengine.graph import FORMS, Graph, Model, OnnxFile, buffer_size, build_graph
from pyengine.inference import known_answer
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.inference.sessions import Sessions
from pyengine.inference.workers import default_threads, plan_workers, weight_budget
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Floats, Inputs, Outputs

T = TypeVar("T")

_USUAL_BOARD = (19, 19)
_SMALL_BOARD = (known_answer.WIDTH, known_answer.HEIGHT)
_GPU_BATCH = 16
CPU_BATCH = 4  # for each thread: a row of the tuned form costs half as much again alone, and hardly less among 8
_QUICK_ON_CPU = 64 * 2**20  # bytes of weights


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


class Hardware(Protocol):
    """web/src/engine/hardware.ts."""

    cores: int
    memory: int
    hasThreads: bool  # noqa: N815
    gpu: Gpu | None

    def open(self, build: str, workers: int, threads: int) -> Awaitable[Workers]: ...


@dataclass(frozen=True, slots=True)
class _Device:
    provider: str
    name: str
    workers: Workers
    sessions: Sessions
    lanes: int
    batch_size: int

    def close(self) -> None:
        self.sessions.close()
        self.workers.close()


class BridgeBackend:
    """Await `start` before anything else. With the provider "auto", a GPU that fails gives way to WASM, at any time."""

    max_batch_size = None

    def __init__(
        self, network: Model, hardware: Hardware, *, provider: str, threads: int | None = None, form: str = "auto"
    ) -> None:
        self.header: NetHeader = network.header
        self.warnings: list[str] = []
        if isinstance(network, OnnxFile) and form == "tuned":
            self.warnings.append("onnxGraphForm has no effect, since an .onnx file's graph is fixed.")
        self.devices = [self]
        self._network = network
        self._hardware = hardware
        self._may_leave_gpu = provider == "auto"
        self._threads = threads
        self._form = form
        self._device: _Device
        self._leaving_gpu: asyncio.Future[None] | None = None

    async def start(self) -> None:
        gpu = self._hardware.gpu
        if gpu is None:
            return await self._use_wasm()
        try:
            await self._use_gpu(gpu)
        except InferenceError as error:
            if not self._may_leave_gpu:
                raise
            await self._leave_gpu(error)
        else:
            if self._threads is not None:
                self.warnings.append("threads has no effect while WebGPU is in use.")

    @property
    def info(self) -> DeviceInfo:
        device = self._device
        return DeviceInfo(device.provider, device.name, "fp32", device.workers.threads, device.sessions.form)

    @property
    def batch_size(self) -> int:
        return self._device.batch_size

    @property
    def lanes(self) -> int:
        return self._device.lanes

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        outputs = self._device.sessions.submit(batch)
        if self._device.provider == "webgpu" and self._may_leave_gpu:
            return asyncio.ensure_future(self._or_on_wasm(outputs, batch))
        return outputs

    def close(self) -> None:
        self._may_leave_gpu = False
        self._device.close()

    async def _or_on_wasm(self, outputs: Awaitable[Outputs], batch: Inputs) -> Outputs:
        try:
            return await outputs
        except InferenceError as error:
            if not self._may_leave_gpu:
                raise
            if self._leaving_gpu is None:
                self._device.close()
                self._leaving_gpu = asyncio.ensure_future(self._leave_gpu(error))
        await asyncio.shield(self._leaving_gpu)
        return await self._device.sessions.submit(batch)

    async def _leave_gpu(self, cause: InferenceError) -> None:
        await self._use_wasm()
        self.warnings.append(f"WebGPU failed, so WASM is in use. {cause}")

    async def _use_gpu(self, gpu: Gpu) -> None:
        workers = await self._open_workers("webgpu", 1, 1)
        batch_size = 1 if gpu.isSoftware else _GPU_BATCH
        sessions = Sessions(
            self._network,
            partial(_open_checked, workers, self._network, batch_size),
            open_reference=partial(_Session.open, workers, "wasm"),
            form=self._form,
            budget=weight_budget(self._hardware.memory),
        )
        # Software takes many seconds over a full board, which may never be asked for.
        size = _SMALL_BOARD if gpu.isSoftware else _USUAL_BOARD
        await self._adopt(_Device("webgpu", gpu.name, workers, sessions, 1, batch_size), size)

    async def _use_wasm(self) -> None:
        hardware = self._hardware
        threads = self._threads or default_threads(hardware.cores)
        forms = FORMS if self._form == "auto" else [self._form]
        size = buffer_size(self._network, _USUAL_BOARD)
        weights = {form: build_graph(self._network, *size, form).weights.size for form in forms}
        plan = plan_workers(threads, memory=hardware.memory, has_threads=hardware.hasThreads, weights=weights)
        workers = await self._open_workers("wasm", plan.workers, plan.threads)
        sessions = Sessions(self._network, partial(_Session.open, workers, "wasm"), form=self._form, budget=plan.budget)
        await self._adopt(_Device("wasm", "CPU", workers, sessions, plan.workers, CPU_BATCH * plan.threads))
        if workers.threads < threads:
            self.warnings.append(
                f"Only {workers.threads} of {threads} threads are in use: without cross-origin isolation each needs "
                "its own copy of the network, and no more fit in memory."
            )

    async def _open_workers(self, build: str, count: int, threads: int) -> Workers:
        return await _from_js(self._hardware.open(build, count, threads))

    async def _adopt(self, device: _Device, size: tuple[int, int] = _USUAL_BOARD) -> None:
        try:
            await device.sessions.prepare(*buffer_size(self._network, size))
        except BaseException:
            device.close()
            raise
        self._device = device


@dataclass(frozen=True, slots=True)
class _Session:
    workers: Workers
    number: int
    graph: Graph

    @classmethod
    async def open(cls, workers: Workers, provider: str, graph: Graph) -> "_Session":
        weights = workers.allocate(graph.weights.size)
        for offset, data in graph.weights:
            workers.write(weights, offset, data)
        return cls(workers, await _from_js(workers.load(graph.model, graph.weights.location, weights, provider)), graph)

    def run(self, batch: Inputs) -> Awaitable[Floats]:
        # JavaScript takes an array's memory as it lies, whatever its type and strides.
        arrays = (np.ascontiguousarray(array, np.float32) for array in self.graph.feeds(batch).values())
        return self._collect(self.workers.run(self.number, *arrays))

    def close(self) -> None:
        self.workers.drop(self.number)

    async def _collect(self, running: Awaitable[Sized]) -> Floats:
        result = await _from_js(running)
        packed = np.empty(len(result), np.float32)
        self.workers.read(result, packed)
        return packed


async def _open_checked(workers: Workers, network: Model, batch_size: int, graph: Graph) -> _Session:
    """A GPU picks its shaders by shape, so being right on the small board does not make it right on this one."""
    session = await _Session.open(workers, "webgpu", graph)
    if (graph.width, graph.height) == _SMALL_BOARD:
        return session
    try:
        alone = await session.run(known_answer.question_for(network.header, graph, 1))
        together = await session.run(known_answer.question_for(network.header, graph, batch_size))
        # A large network would take seconds on the CPU, so its batches need only agree with each other.
        plain = build_graph(network, graph.width, graph.height, "plain")
        known = await _ask_cpu(workers, network.header, plain) if plain.weights.size <= _QUICK_ON_CPU else alone
        if not all(known_answer.agrees(row, known) for row in (alone, *together.reshape(batch_size, -1))):
            raise InferenceError("it gives wrong answers at this size")
    except BaseException:
        session.close()
        raise
    return session


async def _ask_cpu(workers: Workers, header: NetHeader, graph: Graph) -> Floats:
    with closing(await _Session.open(workers, "wasm", graph)) as session:
        return await session.run(known_answer.question_for(header, graph, 1))


async def _from_js(promise: Awaitable[T]) -> T:
    try:
        return await promise
    except Exception as error:  # a JavaScript error, whose class exists only under Pyodide
        raise InferenceError(getattr(error, "message", None) or str(error)) from error
