"""The engine worker's entry point. web/src/engine/python.ts calls it, and gets JSON back."""

import asyncio
import json
import traceback
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.graph import Model, read_model
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge import BridgeBackend, Hardware
from pyengine.protocols.analysis import AnalysisProtocol

Emit = Callable[[object], None]


class Outlet(Protocol):
    """The JavaScript end of one request."""

    def emit(self, event: str) -> None: ...
    def resolve(self, result: str) -> None: ...
    def reject(self, message: str) -> None: ...


class Host:
    """Each coroutine is a request, and takes a function for its events. A path is a file that was made for it."""

    def __init__(self) -> None:
        self._net_name: str
        self._backend: BridgeBackend
        self._engine: AsyncEngine
        self._analysis: AnalysisProtocol
        self._watchers: list[Emit] = []
        self._last_info: dict[str, object] = {}

    def dispatch(self, request: str, outlet: Outlet, *args: object) -> asyncio.Task[Any]:
        """Start a request. Whatever happens to its task, the outlet is told."""

        def emit(event: object) -> None:
            self._publish_info()
            outlet.emit(_to_json(event))

        def settle(task: asyncio.Task[Any]) -> None:
            if task.cancelled():
                outlet.reject("The request was cancelled.")
            elif error := task.exception():
                outlet.reject(_describe(error))
            else:
                outlet.resolve(_to_json(task.result()))

        task = asyncio.create_task(getattr(self, request)(emit, *args))
        task.add_done_callback(settle)
        return task

    async def start(self, emit: Emit, hardware: Hardware, path: str, options_json: str) -> dict[str, object]:
        options = json.loads(options_json)
        config = Config(options["config"])
        form = config.get("onnxGraphForm", str, "auto")
        threads = options.get("threads") or config.get("onnxNumThreads", int, None, 1, 64)
        self._net_name = options["name"]
        emit("network")
        network = _take_network(Path(path), self._net_name)
        emit("graph")
        self._backend = BridgeBackend(network, hardware, provider=options["provider"], threads=threads, form=form)
        await self._backend.start()
        self._engine = AsyncEngine(self._backend, config)
        self._analysis = AnalysisProtocol(self._engine, config)
        return self._info()

    async def watch_info(self, emit: Emit) -> None:
        self._watchers.append(emit)
        await asyncio.Event().wait()

    async def analyze(self, emit: Emit, line: str) -> None:
        await self._analysis.handle(line, emit)

    async def read_record(self, _: Emit, path: str, name: str) -> dict[str, object]:
        from pyengine.records import read_records  # not before it is needed: it would delay the first analysis

        data = Path(path).read_bytes()
        Path(path).unlink()
        return {"games": [{"sgf": each.to_sgf(), "warnings": each.warnings} for each in read_records(data, name)]}

    def _info(self) -> dict[str, object]:
        return asdict(self._backend.info) | {
            "net": self._net_name,
            "model": self._backend.header.name,
            "warnings": self._engine.warnings() + self._backend.warnings,
        }

    def _publish_info(self) -> None:
        """Before every event, so that whoever gets a reply finds the info that goes with it."""
        if self._watchers and (info := self._info()) != self._last_info:
            self._last_info = info
            for emit in self._watchers:
                emit(info)


def _take_network(path: Path, name: str) -> Model:
    with path.open("rb") as file:
        path.unlink()
        return read_model(file, name)


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _describe(error: BaseException) -> str:
    if isinstance(error, ValueError | InferenceError):  # ours, and written for the user
        return str(error)
    if isinstance(error, MemoryError):
        return "The engine ran out of memory. Use a smaller network, or a lower maxSearchMemoryMb."
    traceback.print_exception(error)
    return f"The engine failed with {error!r}. The browser's console has the traceback."
