"""The host on CPython: sessions on threads, trials in child processes, and tunings in a file."""

import asyncio
import hashlib
import platform
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pyengine.graph import Graph, GraphOptions, Model, build_graph
from pyengine.inference import notes
from pyengine.inference.backend import InferenceError
from pyengine.inference.devices import known_answer
from pyengine.inference.devices.host import Check, Pause
from pyengine.inference.devices.memory import Store
from pyengine.inference.devices.sessions import closing_on_failure
from pyengine.inference.native import child, compiled, runtime
from pyengine.inference.native.providers import NativeSetup, reference_setup
from pyengine.model.tensors import Floats, Inputs
from pyengine.system import machine
from pyengine.system.atomic import write_whole

_USUAL_SIDE = 19


@dataclass(frozen=True, slots=True)
class FileStore:
    """A `Store` in a file."""

    path: Path

    def load(self) -> str:
        return self.path.read_text(encoding="utf-8")

    def save(self, text: str) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, text)


class NativeHost:
    """A `Host` on onnxruntime. Compiled graphs are kept under `cache_root`, and so is the tuning if it `tunes`."""

    is_cpu_too_slow = False

    def __init__(
        self,
        model: Model,
        setups: Sequence[NativeSetup],
        largest_board: tuple[int, int],
        budget: int,
        cache_root: Path | None,
        *,
        tunes: bool,
    ) -> None:
        self.model = model
        self.setups = setups
        self.reference = reference_setup(setups[0].threads)
        self.board = min(largest_board[0], _USUAL_SIDE), min(largest_board[1], _USUAL_SIDE)
        self.tunings: Store | None = FileStore(cache_root / "tuning.json") if cache_root and tunes else None
        self.passes: set[GraphOptions] = set()
        self.cache_root = cache_root
        self.trial: child.Child | None = None  # the latest
        self._largest_board = largest_board
        self._budget = budget

    def fingerprint(self) -> object:
        graph = self.graph(*self.board, self.setups[0].graph)  # its weights have no say in its speed
        system = platform.node(), platform.machine(), runtime.hardware(), machine.graphics_drivers()
        return runtime.VERSION, system, hashlib.sha256(graph.model).digest()

    def graph(self, width: int, height: int, options: GraphOptions) -> Graph:
        if options.masked:
            width, height = max(width, self._largest_board[0]), max(height, self._largest_board[1])
        return build_graph(self.model, width, height, options)

    def budget(self, _setup: NativeSetup) -> int:
        return self._budget

    async def start(self, setup: NativeSetup) -> "_Threads":
        return _Threads(self, setup)

    async def open_trial(self, setup: NativeSetup, graph: Graph, pause: Pause) -> child.Child:
        if graph.weights.size > self._budget:
            raise InferenceError("it needs too much memory")
        cache = self.compile(setup, graph, is_trial=True)
        with closing_on_failure(trial := child.Child()):
            self.trial = trial
            for _ in trial.load(setup, graph, cache):
                await pause()  # working out the next array takes this process's time
        return trial

    def warn(self, message: str) -> None:
        notes.warn(f"Warning: {message}")

    def compile(self, setup: NativeSetup, graph: Graph, *, is_trial: bool = False) -> Path | None:
        """The folder of the graph's compiled code, which is made if need be. None for a provider that keeps none."""
        cache = compiled.folder_for(setup, graph.model, graph.weights, self.cache_root)
        if setup.target.compiles and not (cache and cache.exists()):
            if not is_trial:
                notes.warn(f"Compiling for {setup.name}. This can take minutes{', once' if cache else ''}")
            if cache:
                with compiled.filling(cache) as folder:
                    child.run_once(
                        setup, graph, folder, known_answer.question(self.model.header, graph, setup.batch_size)
                    )
        return cache


class _Threads:
    """`Workers` on CPython. onnxruntime lets go of the GIL, so the search goes on while these threads run batches."""

    def __init__(self, host: NativeHost, setup: NativeSetup) -> None:
        self._host = host
        self._setup = setup
        self._pool = ThreadPoolExecutor(setup.lanes, "pyengine-inference")

    async def open(self, graph: Graph, check: Check) -> "LocalSession":
        setup, cache = self._setup, None
        if setup.target.compiles:
            cache = await asyncio.wrap_future(child.in_daemon(lambda: self._host.compile(setup, graph)))
        session = await asyncio.wrap_future(self._pool.submit(LocalSession, setup, graph, cache, self._pool))
        with closing_on_failure(session):
            if not setup.is_exact:
                _report_placement(session.runner, setup)
            await check(session, [setup.batch_size if setup.has_fixed_batch or not setup.is_exact else 1])
        return session

    def run_on_cpu(self, graph: Graph, batch: Inputs) -> asyncio.Future[Floats]:
        def run() -> Floats:
            with closing(LocalSession(self._host.reference, graph, None, self._pool)) as session:
                return session.runner.run(graph.feeds(batch))

        return asyncio.wrap_future(self._pool.submit(run))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class LocalSession:
    """A `Session` in this process."""

    def __init__(self, setup: NativeSetup, graph: Graph, cache: Path | None, pool: ThreadPoolExecutor) -> None:
        self.runner = runtime.Runner(
            runtime.SessionSpec(setup, graph.model, graph.inputs, cache), graph.weights.joined()
        )
        self._graph = graph
        self._pool = pool

    def run(self, batch: Inputs) -> asyncio.Future[Floats]:
        return asyncio.wrap_future(self._pool.submit(lambda: self.runner.run(self._graph.feeds(batch))))

    def close(self) -> None:
        self.runner.stop()


def _report_placement(runner: runtime.Runner, setup: NativeSetup) -> None:
    if (placement := runner.placement()) is None:
        notes.inform("Which nodes fall back to the CPU is known only from onnxruntime 1.24")
        return
    nodes, on_cpu = placement
    if nodes and on_cpu.total() == nodes:
        raise InferenceError(f"{setup.provider} takes none of the graph's nodes")
    if on_cpu:
        operators = ", ".join(f"{count} {operator}" for operator, count in on_cpu.most_common())
        notes.warn(f"Warning: with {setup.name}, {on_cpu.total()} of {nodes} nodes fall back to the CPU: {operators}")
    else:
        notes.inform(f"All {nodes} nodes run on {setup.provider}")
