"""Stands in for web/src/engine/inference/hardware.ts. Graphs really run, on the CPU, but time passes as a test says."""

import asyncio
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import onnx

from pyengine.graph import OUTPUT
from tests.graph.running import loaded, session


@dataclass(frozen=True)
class Run:
    provider: str
    precision: str
    form: str
    rows: int
    captured: tuple = ()


class Hardware:
    """`seconds` gives the time of a run, and `spoil` may change its answer or raise."""

    software = "a browser"
    hasThreads = False  # noqa: N815

    def __init__(self, *, gpu=True, half=True, cores=1, memory=8 * 2**30):
        self.gpu = SimpleNamespace(name="acme", isSoftware=False, hasHalf=half) if gpu else None
        self.cores, self.memory = cores, memory
        self.stored = None
        self.tunings = SimpleNamespace(load=lambda: self.stored, save=lambda text: setattr(self, "stored", text))
        self.passed = None
        self.passes = SimpleNamespace(load=lambda: self.passed, save=lambda text: setattr(self, "passed", text))
        self.seconds = lambda run: 0.05 * run.rows
        self.spoil = lambda run, answer: answer
        self.clock = 0.0
        self.runs = []
        self.opened = []

    async def open(self, build, workers, threads):
        self.opened.append(Workers(self, workers * threads))
        return self.opened[-1]


class Workers:
    def __init__(self, hardware, threads):
        self.threads = threads
        self.is_closed = False
        self._hardware = hardware
        self._sessions = []

    def allocate(self, size):
        return np.zeros(size, np.uint8)

    def write(self, target, offset, source):
        target[offset : offset + len(source)] = source

    def read(self, source, target):
        target[:] = source

    async def load(self, graph, path, weights, provider, _is_tuned, *captured):
        model = loaded(SimpleNamespace(model=graph, weights=SimpleNamespace(joined=lambda: weights)))
        is_half = any(tensor.data_type == onnx.TensorProto.FLOAT16 for tensor in model.graph.initializer)
        shapes = [list(tensor.dims[2:]) for tensor in model.graph.initializer if len(tensor.dims) == 4]
        kind = provider, "fp16" if is_half else "fp32", "plain" if [3, 3] in shapes else "tuned"
        self._sessions.append((session(model), kind, captured))
        return len(self._sessions) - 1

    async def run(self, number, *arrays):
        await asyncio.sleep(0)
        opened, kind, captured = self._sessions[number]
        hardware, run = self._hardware, Run(*kind, len(arrays[0]), captured)
        assert not captured or run.rows <= max(captured)
        hardware.runs.append(run)
        hardware.clock += hardware.seconds(run)
        feeds = {each.name: array for each, array in zip(opened.get_inputs(), arrays, strict=True)}
        return hardware.spoil(run, opened.run([OUTPUT], feeds)[0].ravel())

    async def runOnce(self, graph, path, weights, *arrays):  # noqa: N802
        return await self.run(await self.load(graph, path, weights, "wasm", False), *arrays)

    def drop(self, number):
        self._sessions[number] = None

    def close(self):
        self.is_closed = True
