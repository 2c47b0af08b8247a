"""A setup's web workers, and the sessions on them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pyengine.graph import Graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge.hardware import JsWorkers, WorkerSession, run_once
from pyengine.inference.devices import known_answer
from pyengine.inference.devices.host import Check, Pause, Setup
from pyengine.inference.devices.sessions import closing_on_failure, rows_that_fit
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Floats, Inputs


@dataclass(frozen=True, slots=True, kw_only=True)
class BridgeSetup(Setup):
    """A setup with a worker for each lane. On WebGPU, a fixed batch means graph capture."""

    build: str  # of onnxruntime-web
    threads: int = 1  # in each worker


@dataclass(slots=True)
class BridgeWorkers:
    """`Workers` in a browser. A GPU goes on without graph capture if only that fails."""

    js: JsWorkers
    setup: BridgeSetup
    header: NetHeader
    captured_sizes: Sequence[int]
    on_capture_failure: Callable[[InferenceError], None]

    async def open(self, graph: Graph, check: Check) -> WorkerSession:
        if not self.captured_sizes:
            return await self._open(graph, check, ())
        try:
            return await self._open(
                graph, check, sorted({min(size, rows_that_fit(graph)) for size in self.captured_sizes})
            )
        except InferenceError as failure:
            session = await self._open(graph, check, ())  # if this fails too, capture was not to blame
            self.captured_sizes = ()
            self.on_capture_failure(failure)
            return session

    def run_on_cpu(self, graph: Graph, batch: Inputs) -> Awaitable[Floats]:
        return run_once(self.js, graph, batch)

    def close(self) -> None:
        self.js.close()

    async def _open(self, graph: Graph, check: Check, captured: Sequence[int]) -> WorkerSession:
        session = await WorkerSession.open(self.js, self.setup.provider, graph, captured_sizes=captured)
        with closing_on_failure(session):
            for (
                rows
            ) in captured:  # the first run records, and it is the replay, with other inputs, that has to be right
                question = known_answer.question(self.header, graph, rows)
                await session.run(replace(question, spatial=np.ones_like(question.spatial)))
            largest = 1 if self.setup.is_exact else min(self.setup.batch_size, rows_that_fit(graph))
            await check(session, captured or sorted({1, largest}))
        return session


class TrialSession(WorkerSession):
    """A session with a worker of its own, which ends with it, since a worker's heap never shrinks."""

    is_open = True

    @classmethod
    async def open(
        cls,
        workers: JsWorkers,
        provider: str,
        graph: Graph,
        pause: Pause | None = None,
        captured_sizes: Sequence[int] = (),
    ) -> Self:
        with closing_on_failure(workers):
            return await super().open(workers, provider, graph, pause, captured_sizes)

    def close(self) -> None:
        self.is_open = False
        self.workers.close()
