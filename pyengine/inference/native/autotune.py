"""Self-tuning on CPython: the memory is a file, and candidates run in child processes that a daemon thread drives."""

import asyncio
import atexit
import hashlib
import platform
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pyengine.atomic import replacing
from pyengine.graph import Graph, build_graph
from pyengine.inference import notes
from pyengine.inference.backend import InferenceError
from pyengine.inference.native import runtime
from pyengine.inference.native.child import Child
from pyengine.inference.native.device import NativeDevice, Shared, reference_setup
from pyengine.inference.native.providers import Setup
from pyengine.inference.native.settings import Settings
from pyengine.inference.native.setups import batch_sizes_for, good_batch_size
from pyengine.inference.tuning import Activity, Candidate, Choice, Tuner
from pyengine.model.tensors import Floats, Inputs


class FileStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def load(self) -> str:
        return self._path.read_text(encoding="utf-8")

    def save(self, text: str) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self._path) as file:
            file.write(text.encode())


class Contest:
    """Between the setups that are open to one session."""

    def __init__(self, shared: Shared, settings: Settings, setups: Sequence[Setup], store: FileStore) -> None:
        self._shared = shared
        self._setups = {setup.name: setup for setup in setups}
        self._child: Child | None = None
        self._reference = self._candidate(reference_setup(settings.threads), "plain", (1,))
        candidates = [
            self._candidate(setup, None, sizes)
            for setup in setups
            for sizes in _sessions_for(setup, batch_sizes_for(setup, settings))
        ]
        self._is_needed = sum(len(candidate.batch_sizes) for candidate in candidates) > 1
        self._tuner = Tuner(store, _key(shared, settings, setups), candidates, good_batch_size(setups[0], settings))

    def remembered(self) -> Setup | None:
        choice = self._tuner.recall()
        return self._setup_of(choice) if choice else None

    async def hold(self, device: NativeDevice) -> None:
        shared = self._shared
        if not self._is_needed:
            return
        if choice := await self._tuner.tune(shared.model.header, self._reference, shared.activity):
            # Loading another session could stall a game, so only what costs nothing changes at once.
            applies_now = choice.name == device.setup.name and not device.setup.compiles_batch_size
            if applies_now:
                device.resize(choice.batch_size)
            when = "now on" if applies_now else "the next start"
            notes.inform(f"Tuned: {choice.name}, in batches of {choice.batch_size}, is used from {when}")

    def interrupt(self) -> None:
        """From any thread, once the activity has ended."""
        if child := self._child:
            child.kill()

    def _setup_of(self, choice: Choice) -> Setup:
        return replace(self._setups[choice.name], batch_size=choice.batch_size)

    def _candidate(self, setup: Setup, form: str | None, sizes: Sequence[int]) -> Candidate:
        build = partial(build_graph, self._shared.model, *self._shared.usual_board, form or setup.graph)
        open_session = partial(self._open, replace(setup, batch_size=sizes[-1]))
        # A candidate is timed in one lane, which on the CPU leaves the other lanes' threads idle.
        parallelism = setup.threads / setup.threads_per_run if setup.target.provider == "cpu" else 1
        return Candidate(setup.name, build, open_session, sizes, setup.lowest_precision, parallelism)

    async def _open(self, setup: Setup, graph: Graph) -> "_ChildSession":
        if graph.weights.size > self._shared.budget:
            raise InferenceError("it needs too much memory")
        cache = runtime.cache_for(setup, graph.model, graph.weights, self._shared.cache_root)
        self._child = Child()
        session = _ChildSession(self._child, graph)
        try:
            self._child.begin(runtime.Job(setup, graph.model, graph.inputs, cache), graph.weights.size)
            for offset, data in graph.weights:
                self._child.write(offset, data)
                await self._shared.activity.lull()  # working out the next array takes this process's time
            self._child.open()
        except BaseException:
            session.close()
            raise
        return session


class _ChildSession:
    def __init__(self, child: Child, graph: Graph) -> None:
        self._child = child
        self._graph = graph

    async def run(self, batch: Inputs) -> Floats:
        return self._child.run(self._graph.feeds(batch))

    def close(self) -> None:
        self._child.close()


def hold_in_background(contests: Sequence[tuple[Contest, NativeDevice]], activity: Activity) -> None:
    """One after another, or they would time each other."""

    async def hold_all() -> None:
        for contest, device in contests:
            await contest.hold(device)

    def run() -> None:
        with suppress(asyncio.CancelledError):
            asyncio.run(hold_all())

    atexit.register(activity.end)
    threading.Thread(target=run, name="pyengine-tuning", daemon=True).start()


def _sessions_for(setup: Setup, sizes: Sequence[int]) -> list[Sequence[int]]:
    """A padded session runs only one size. The default goes first."""
    if not setup.pads:
        return [sizes]
    return [(size,) for size in sorted(sizes, key=lambda size: size != setup.batch_size)]


def _key(shared: Shared, settings: Settings, setups: Sequence[Setup]) -> str:
    machine = platform.node(), platform.machine(), runtime.hardware()
    graph = build_graph(shared.model, *shared.usual_board, setups[0].graph)  # its weights have no say in its speed
    facts = runtime.VERSION, machine, hashlib.sha256(graph.model).digest(), settings, setups
    return f"{shared.model.header.name} {hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"
