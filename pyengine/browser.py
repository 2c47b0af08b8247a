"""The engine worker's entry point. web/src/engine/python.ts calls it, and gets JSON back."""

import asyncio
import json
import traceback
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.go import Game
from pyengine.graph import Model, read_model
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge import BridgeBackend, Hardware, Wishes, drop_cancelled_timers, share_turns
from pyengine.protocols.analysis import AnalysisProtocol
from pyengine.search.params import SearchParams

if TYPE_CHECKING:
    from pyengine.protocols.gtp import GtpProtocol
    from pyengine.records import Record

Emit = Callable[[object], None]


class Outlet(Protocol):
    """The JavaScript end of one request."""

    def emit(self, event: str) -> None: ...
    def resolve(self, result: str) -> None: ...
    def reject(self, message: str) -> None: ...


class Host:
    """Each coroutine is a request, and takes a function for its events. A path is a file that was made for it."""

    def __init__(self, give_up: Callable[[str], None]) -> None:
        """`give_up` has this worker ended, and all requests fail with its words."""
        self._give_up = give_up
        loop = asyncio.get_event_loop()
        share_turns(loop)
        drop_cancelled_timers(loop)
        self._net_names: dict[str, str] = {}
        self._backends: list[BridgeBackend] = []
        self._engine: AsyncEngine
        self._analysis: AnalysisProtocol
        self._tuning: asyncio.Task[None]
        self._watchers: list[Emit] = []
        self._last_info: dict[str, object] = {}

    def dispatch(self, request: str, outlet: Outlet, *args: object) -> asyncio.Task[Any]:
        """Start a request. Whatever happens to its task, the outlet is told."""

        def emit(event: object) -> None:
            self._give_up_if_dead()
            self._publish_info()
            outlet.emit(_to_json(event))

        def settle(task: asyncio.Task[Any]) -> None:
            self._give_up_if_dead()
            if task.cancelled():
                outlet.reject("The request was cancelled.")
            elif error := task.exception():
                outlet.reject(_describe(error))
            else:
                outlet.resolve(_to_json(task.result()))

        task = asyncio.create_task(getattr(self, request)(emit, *args))
        task.add_done_callback(settle)
        return task

    async def start(self, emit: Emit, hardware: Hardware, options_json: str) -> dict[str, object]:
        """The options' `nets` are the main network, and perhaps a human-style one."""
        options = json.loads(options_json)
        config = Config(options["config"])
        for net in options["nets"]:
            emit("network")
            network = _take_network(Path(net["path"]), net["name"])
            emit("graph")
            main = self._backends[0] if self._backends else None
            wishes = Wishes(options["provider"], options.get("threads"), len(options["nets"]), net["sha256"])
            backend = BridgeBackend(network, hardware, config, wishes, beside=main)
            await backend.start()
            self._backends.append(backend)
        self._net_names = dict(zip(("net", "humanNet"), (net["name"] for net in options["nets"]), strict=False))
        self._engine = AsyncEngine(self._backends[0], config, *self._backends[1:])
        self._analysis = AnalysisProtocol(self._engine, config)
        if config.unused():  # they may be GTP's, and a bad value is to be refused now
            _ = self._gtp
        self._tuning = asyncio.create_task(self._tune())
        return self._info()

    async def watch_info(self, emit: Emit) -> None:
        self._watchers.append(emit)
        await asyncio.Event().wait()

    async def analyze(self, emit: Emit, line: str) -> None:
        await self._analysis.handle(line, emit)

    async def gtp(self, emit: Emit, line: str) -> None:
        if self._gtp.has_quit:
            raise ValueError("The GTP session has quit.")
        failures: list[str] = []
        await self._gtp.handle(line, emit, failures.append)
        if failures:
            raise InferenceError(failures[0])

    async def benchmark(self, emit: Emit, options_json: str) -> None:
        from pyengine.benchmark import Benchmark, BenchmarkParams, play_on  # as with records

        options, engine = json.loads(options_json), self._engine
        params = Config({key: options.get(key, "") for key in ("visits", "positions")}).apply(BenchmarkParams())
        benchmark = Benchmark(engine, engine.config.apply(SearchParams()), params)
        await benchmark.prepare(await play_on(engine, Game(options.get("boardSize", 19))))
        async for tally in benchmark.run(options.get("threads")):
            line = benchmark.line(tally) if tally.is_complete else str(tally)
            progress = {"done": tally.positions_done, "total": tally.positions}
            emit({"line": line, "threads": tally.threads, "visitsPerSecond": tally.visits_per_second, **progress})
        emit({"recommendation": benchmark.recommendation(), "threads": benchmark.best.threads})

    async def read_record(self, _: Emit, path: str, name: str, options_json: str) -> dict[str, object] | None:
        """The games of a file. None if its encoding has to be guessed, and chardet has not been downloaded yet."""
        from pyengine.records import read_records  # not before it is needed: it would delay the first analysis

        data = Path(path).read_bytes()
        Path(path).unlink()
        try:
            records = read_records(data, name, **json.loads(options_json))
        except ModuleNotFoundError as error:
            if error.name == "chardet":
                return None
            raise
        games = [{"sgf": each.to_sgf(), "warnings": each.warnings} for each in records]
        return {"games": games, "guessedEncoding": records[0].guessed_encoding}

    async def review(self, emit: Emit, sgf: str, options_json: str) -> None:
        from pyengine.review import review_game  # as with records

        async with aclosing(review_game(self._engine, _game_in(sgf), **json.loads(options_json))) as updates:
            async for findings in updates:
                emit(findings)

    async def read_terms(self, _: Emit, sgf: str) -> dict[str, object]:
        terms = _game_in(sgf).terms
        return {
            "rules": terms.rules_name,
            "komi": terms.komi,
            "handicap": terms.handicap,
            "handicapMoves": terms.handicap_moves,
            "rulesAssumed": terms.rules_assumed,
            "komiAssumed": terms.komi_assumed,
            **{name: terms.rules.options()[name] for name in ("ko", "suicide", "hasButton")},
        }

    async def loss(self, _: Emit, request_json: str) -> object:
        from pyengine.review.loss import loss_between  # as with records

        return loss_between(**json.loads(request_json))

    async def play(self, _: Emit, request_json: str) -> object:
        from pyengine.play.table import answer  # as with records

        return await answer(self._engine, json.loads(request_json))

    async def install(self, _: Emit, packages_json: str) -> None:
        from pyengine.scripting import install  # as with records

        packages = json.loads(packages_json)
        try:
            await install(packages["requirements"], packages["wheels"], packages.get("index"))
        finally:
            for path in packages["wheels"]:
                Path(path).unlink()

    async def script(self, emit: Emit, source: str, globals_json: str) -> dict[str, object]:
        from pyengine.scripting import run_script  # as with records

        return await run_script(source, json.loads(globals_json) | {"engine": self._engine}, lambda *line: emit(line))

    async def write_review(self, _: Emit, kind: str, sgf: str, findings_json: str) -> str:
        from pyengine.review import annotated_sgf, review_report

        return (annotated_sgf if kind == "annotatedSgf" else review_report)(_game_in(sgf), json.loads(findings_json))

    async def _tune(self) -> None:
        for backend in self._backends:
            await backend.tune()

    @cached_property
    def _gtp(self) -> "GtpProtocol":
        from pyengine.protocols.gtp import GtpProtocol  # as with records

        return GtpProtocol(self._engine, self._engine.config, print)

    def _info(self) -> dict[str, object]:
        main = self._backends[0]
        return asdict(main.info) | {
            **self._net_names,
            "graphCapture": main.captures,
            "model": main.header.name,
            "warnings": self._engine.warnings() + [each for backend in self._backends for each in backend.warnings],
        }

    def _give_up_if_dead(self) -> None:
        """The protocols would word it as the refusal of one request, after which the engine is taken to be usable."""
        for backend in self._backends:
            if death := backend.death:
                self._give_up(death)

    def _publish_info(self) -> None:
        """Before every event, so that whoever gets a reply finds the info that goes with it."""
        if self._watchers and (info := self._info()) != self._last_info:
            self._last_info = info
            for emit in self._watchers:
                emit(info)


def _game_in(sgf: str) -> "Record":
    from pyengine.records import read_records

    first, *others = read_records(sgf.encode(errors="replace"), "the game", encoding="UTF-8")
    if others:
        raise ValueError(f"The text holds {len(others) + 1} games. Give one of those that readRecord returns.")
    return first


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
        return "The engine ran out of memory. Use a smaller network, or a lower maxSearchMemoryMB."
    traceback.print_exception(error)
    return f"The engine failed with {error!r}. The browser's console has the traceback."
