"""The engine: one network, one evaluator, and any number of searches that share them."""

import asyncio
import gc
import sys
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, replace
from time import monotonic
from types import TracebackType
from typing import Self

from pyengine.config import Config, setting
from pyengine.go import MAX_SIZE, MIN_SIZE, Game, Position
from pyengine.inference.backend import Backend, DeviceInfo, InferenceError
from pyengine.inference.evaluator import Evaluator, EvaluatorParams
from pyengine.lineup import Lineup
from pyengine.search import human
from pyengine.search.analysis import Analysis
from pyengine.search.driver import Plan, Search
from pyengine.search.params import ANALYSIS_PARAMS, Limits, SearchParams
from pyengine.search.report import Detail

_MEGABYTE = 1 << 20
_IS_32_BIT = sys.maxsize < 1 << 32
_CACHE_SHARE = 0.35
_UNACCOUNTED_SHARE = 0.1  # batches, remembered ladders, reports and the allocator's slack
_USUAL_VISITS = 500
_YOUNG_OBJECTS = 10_000


@dataclass(frozen=True, slots=True)
class EngineParams:
    """The settings that all of an engine's searches share."""

    max_search_memory_mb: float = setting(192 if _IS_32_BIT else 1024, 8, 1 << 20)


@dataclass(frozen=True, slots=True)
class Reports:
    """A function to call now and then while a search runs."""

    send: Callable[[], None]
    every: float | None
    first_after: float


class AsyncEngine:
    """The engine, for asyncio: it analyses positions and chooses moves with one network.

    Use it from one event loop. Calls may overlap, and then share the network's batches.
    """

    def __init__(self, backend: Backend, config: Config | None = None, human_backend: Backend | None = None) -> None:
        _collect_less_often()
        self.config = config = config or Config()
        memory = config.apply(EngineParams()).max_search_memory_mb * _MEGABYTE
        backends = [backend, human_backend] if human_backend else [backend]
        cache_bytes = int(memory * _CACHE_SHARE / len(backends))
        self.evaluators = [Evaluator(each, config.apply(EvaluatorParams()), cache_bytes) for each in backends]
        self.evaluator = self.evaluators[0]
        self.human_evaluator = self.evaluators[1] if human_backend else None
        self.lineup = Lineup[AsyncEngine](self)
        self._tree_bytes = int(memory * (1 - _CACHE_SHARE - _UNACCOUNTED_SHARE))
        self._analysis_params = config.apply(ANALYSIS_PARAMS)
        self._playing_params = config.apply(SearchParams(fill_dame_before_pass=True))
        self._limits = config.apply(Limits())
        self._is_closed = False
        self._running: set[Search] = set()
        self._resting: Search | None = None  # the last one whose tree may be reused

    def warnings(self) -> list[str]:
        """A message for each setting that has no effect. Ask once all that reads the config has been made."""
        return self.config.warnings() + self.idle_human_settings(self._analysis_params)

    @property
    def info(self) -> DeviceInfo:
        """The provider, device and precision that are in use."""
        return self.evaluator.backend.info

    async def analyze(
        self, game: Game, *, visits: int | None = None, seconds: float | None = None, ownership: bool = False
    ) -> Analysis:
        """Search the game's current position. With no limit here or in the config, for 500 visits."""
        search = self._search_for(game, self._analysis_params, ownership)
        await self.run(search, or_usual_visits(self._limits_for(visits, seconds)), keep_tree=True)
        return search.report(Detail(ownership=ownership))

    async def analysis(
        self,
        game: Game,
        *,
        visits: int | None = None,
        seconds: float | None = None,
        ownership: bool = False,
        every: float = 0.25,
    ) -> AsyncGenerator[Analysis, None]:
        """Yield the analysis so far every so many seconds, and at the end. Without a limit, until you close it."""
        search = self._search_for(game, self._analysis_params, ownership)
        running = asyncio.ensure_future(self.run(search, self._limits_for(visits, seconds)))
        try:
            is_last = False
            while not is_last:
                await asyncio.wait([running], timeout=every)
                if is_last := running.done():
                    running.result()
                if search.has_result:
                    yield search.report(Detail(ownership=ownership))
        finally:
            search.stop()
            await asyncio.wait([running])
            self._rest(search)

    async def choose_move(self, game: Game, *, visits: int | None = None, seconds: float | None = None) -> str:
        """Choose a move for the player to move, with the variety of KataGo's play. The game is left as it is."""
        search = self._search_for(game, self._playing_params, False)
        await self.run(search, or_usual_visits(self._limits_for(visits, seconds)), keep_tree=True)
        return game.grid.vertices[search.choose_move()]

    def close(self) -> None:
        """Free the network. Calls under way raise `InferenceError`."""
        self._is_closed = True
        self._resting = None
        for search in self._running:
            search.stop()
        self.lineup.close()
        for evaluator in self.evaluators:
            evaluator.backend.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    # What follows is for the protocols.

    def with_network(self, backend: Backend) -> "AsyncEngine":
        """An engine like this one, with another main network."""
        return AsyncEngine(backend, self.config, self.human_evaluator.backend if self.human_evaluator else None)

    def as_network_sees(self, game: Game, params: SearchParams) -> Game:
        """The game under the variant of the rules that the network was trained on."""
        header = self.evaluator.header
        assumes, excludes = (
            params.always_compute_pass_alive_under_suicide_rules,
            params.exclude_territory_adjacent_to_atari,
        )
        rules = replace(
            game.rules,
            pass_alive_assumes_suicide=header.prefers_pass_alive_under_suicide_rules if assumes is None else assumes,
            no_territory_beside_atari=header.prefers_no_territory_beside_atari if excludes is None else excludes,
        )
        return game if rules == game.rules else game.with_rules(rules)

    def idle_human_settings(self, params: SearchParams) -> list[str]:
        """Warnings for the settings that need a human-style network, where there is none."""
        warnings = []
        if params.profile and not any(evaluator.header.takes_metadata for evaluator in self.evaluators):
            warnings.append("humanSLProfile has no effect without a human-style network (-human-model)")
        if self.human_evaluator is None and human.is_consulted(params):
            warnings.append("The humanSL settings for exploring and choosing moves have no effect without -human-model")
        return warnings

    def new_search(self, position: Position, plan: Plan, *, reuse_tree: bool) -> Search:
        """Make a search for `run`. With `reuse_tree` it starts from the kept tree, if that leads to the position."""
        earlier = None
        if reuse_tree:
            earlier, self._resting = self._resting, None
        main, *others = self.evaluators
        heard = [each for each in others if plan.params.profile or not each.header.takes_metadata]
        return Search(position, plan, [main, *heard], earlier)

    async def run(
        self,
        search: Search,
        limits: Limits,
        *,
        reports: Reports | None = None,
        keep_tree: bool = False,
    ) -> None:
        """Run a search within its share of the memory. If its tree is kept, report on it before the next `await`."""
        self._running.add(search)
        self._share_memory()
        reporting = asyncio.ensure_future(_report(search, reports)) if reports else None
        try:
            if not self._is_closed:
                await search.run(limits)
            if self._is_closed:
                raise InferenceError("The engine is closed")
        finally:
            if reporting:
                reporting.cancel()
            self._running.remove(search)
            if keep_tree:
                self._rest(search)
            self._share_memory()

    def forget(self) -> None:
        """Drop the cached evaluations and the kept tree."""
        for evaluator in self.evaluators:
            evaluator.clear_cache()
        self._resting = None

    def _search_for(self, game: Game, params: SearchParams, ownership: bool) -> Search:
        position = self.as_network_sees(game, params).position
        return self.new_search(position, Plan(params, position.to_play, ownership), reuse_tree=True)

    def _limits_for(self, visits: int | None, seconds: float | None) -> Limits:
        if visits is None and seconds is None:
            return self._limits
        asked = {"maxVisits": visits, "maxTime": seconds}
        return Config({key: value for key, value in asked.items() if value is not None}).apply(Limits())

    def _rest(self, search: Search) -> None:
        self._resting = search if search.visits else None

    def _share_memory(self) -> None:
        if not self._running:
            return
        if self._resting and self._resting.bytes_used > self._tree_bytes // 2:
            self._resting = None
        free = self._tree_bytes - (self._resting.bytes_used if self._resting else 0)
        for search in self._running:
            search.max_bytes = free // len(self._running)


def or_usual_visits(limits: Limits) -> Limits:
    """The limits as they are, or the usual number of visits if they would never end a search."""
    return Limits(max_visits=_USUAL_VISITS) if limits == Limits() else limits


def largest_board(config: Config) -> tuple[int, int]:
    """The width and height that the protocols accept. Clients expect them to refuse above 19, as KataGo does."""
    side = config.get("maxBoardSizeForNNBuffer", int, 19, MIN_SIZE, MAX_SIZE)
    width, height = (config.get(f"maxBoard{axis}SizeForNNBuffer", int, side, MIN_SIZE, MAX_SIZE) for axis in "XY")
    return width, height


def _collect_less_often() -> None:
    """A tree is many small objects and no garbage. At its usual pace the collector would go over it again and again."""
    young, *older = gc.get_threshold()
    if 0 < young < _YOUNG_OBJECTS:
        gc.set_threshold(_YOUNG_OBJECTS, *older)


async def _report(search: Search, reports: Reports) -> None:
    await asyncio.sleep(reports.first_after)
    while not (search.has_result and max(search.visits, search.new_visits) > 1):  # until it has a move to show
        await asyncio.sleep(min(reports.first_after, 0.02))
    while True:
        started = monotonic()
        reports.send()
        if reports.every is None:
            return
        # However often reports are asked for, the search keeps most of the time.
        await asyncio.sleep(max(reports.every, 3 * (monotonic() - started)))
