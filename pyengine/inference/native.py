"""The back end for CPython: onnxruntime's CPU provider."""

import asyncio
import platform
from concurrent.futures import ThreadPoolExecutor
from typing import cast

import onnxruntime  # type: ignore[import-untyped]

from pyengine.graph import OUTPUT, Graph
from pyengine.inference.backend import DeviceInfo
from pyengine.inference.machine import allowed_cores, allowed_memory
from pyengine.inference.sessions import Sessions
from pyengine.model.description import Network
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Floats, Inputs, Outputs

_FATAL_ONLY = 4  # errors reach us as exceptions, and need not be logged too


class NativeBackend:
    """`form` is "auto", "tuned" or "plain". `threads` is by default the number of cores that the process may use."""

    lanes = 1
    batch_size = 8
    max_batch_size = None

    def __init__(self, network: Network, *, form: str = "auto", threads: int | None = None) -> None:
        if threads is not None and threads < 1:
            raise ValueError(f"The number of threads must be 1 or more, not {threads}.")
        self.header: NetHeader = network.header
        self.devices = [self]
        self._threads = threads or allowed_cores()
        # Loading a session holds its weights twice, and the search needs memory too.
        self._sessions = Sessions(network, self._open, form=form, budget=allowed_memory() // 4)
        # onnxruntime lets go of the GIL, so the search goes on while this thread runs a batch.
        self._worker = ThreadPoolExecutor(1, "pyengine-inference")

    @property
    def info(self) -> DeviceInfo:
        return DeviceInfo("cpu", f"{platform.machine()} CPU", "fp32", self._threads, self._sessions.form)

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        return self._sessions.submit(batch)

    def close(self) -> None:
        self._sessions.close()
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _open(self, graph: Graph) -> "_Session":
        return await asyncio.wrap_future(self._worker.submit(_Session, graph, self._threads, self._worker))


class _Session:
    def __init__(self, graph: Graph, threads: int, worker: ThreadPoolExecutor) -> None:
        self._graph = graph
        self._worker = worker
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = _FATAL_ONLY
        weights = graph.weights.joined()
        options.add_external_initializers_from_files_in_memory([graph.weights.location], [weights], [len(weights)])
        self._session = onnxruntime.InferenceSession(graph.model, options, ["CPUExecutionProvider"], enable_fallback=0)
        self._stop = onnxruntime.RunOptions()
        self._stop.log_severity_level = _FATAL_ONLY

    def run(self, batch: Inputs) -> asyncio.Future[Floats]:
        return asyncio.wrap_future(self._worker.submit(self._run, batch))

    def close(self) -> None:
        self._stop.terminate = True

    def _run(self, batch: Inputs) -> Floats:
        return cast(Floats, self._session.run([OUTPUT], self._graph.feeds(batch), self._stop)[0])
