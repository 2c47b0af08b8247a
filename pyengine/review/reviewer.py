"""Spends a review's budget: one visit for every position, then deeper wherever that is most urgent."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, fields, replace
from math import ceil, inf
from time import monotonic

from pyengine.engine import AsyncEngine, EngineParams
from pyengine.go import PASS, Game, Rules, life
from pyengine.records import Record
from pyengine.review.allocation import next_visits, urgencies
from pyengine.review.estimates import estimate_from
from pyengine.review.findings import Findings, ReviewError
from pyengine.review.main_line import MainLine
from pyengine.review.ranks import Peers
from pyengine.review.state import ReviewState
from pyengine.search import human
from pyengine.search.driver import Plan, Search
from pyengine.search.params import ANALYSIS_PARAMS, Limits, SearchParams
from pyengine.search.restrictions import Restrictions

USUAL_VISITS = 50
_MOST = 1e9
_ROUND_SHARE = 1 / 8  # of the positions, searched before urgencies are worked out again
_KEPT_TREES_SHARE = 0.3  # of maxSearchMemoryMB
# Short searches cannot afford to look wide. Many run side by side, so each needs few leaves in flight.
_PARAMS = replace(ANALYSIS_PARAMS, wide_root_noise=0.0, num_search_threads=2)
_IDLE_SETTINGS = ("num_search_threads", "search_rand_seed", "human_sl_profile")


@dataclass(frozen=True, slots=True)
class Budget:
    """The visits or the time that a review may take."""

    visits: int | None = None  # for each position, on average
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.visits is not None and not (isinstance(self.visits, int) and 1 <= self.visits <= _MOST):
            raise ReviewError(f"The visits for each move must be a whole number of at least 1, not {self.visits!r}.")
        if self.seconds is not None and not 0 < self.seconds <= _MOST:
            raise ReviewError(f"The seconds for a game must be more than 0, not {self.seconds!r}.")

    def total_visits(self, positions: int) -> float:
        """The visits for a whole game of so many positions."""
        return positions * (self.visits or (inf if self.seconds else USUAL_VISITS))

    def share_spent(self, positions: int, visits: int, seconds: float) -> float:
        """How much of the budget is gone, from 0 to 1."""
        return min(max(visits / self.total_visits(positions), seconds / (self.seconds or inf)), 1)


async def review_game(
    engine: AsyncEngine,
    record: Record,
    *,
    visits: int | None = None,
    seconds: float | None = None,
    resume: Findings | None = None,
    rank: str | None = None,
    every: float = 0.4,
) -> AsyncGenerator[Findings, None]:
    """Yield the findings so far every so many seconds, and at the end. Any of them can be given back as `resume`.

    `visits` is an average for each position, and `seconds` is for the game. Both include what `resume` has had.
    Raises `ReviewError`, or `InferenceError` if the device fails.
    """
    budget, params = Budget(visits, seconds), search_params(engine)
    state = new_state(engine, record, params)
    if resume is not None:
        state.resume(resume)
    peers = Peers(engine, state, rank)
    started = monotonic() - state.earlier_seconds
    positions = len(state.spent)
    searches = _Searches(engine, params, state, budget.total_visits(positions))
    running = asyncio.ensure_future(searches.run(started + (seconds or inf)))
    try:
        done, pause = False, every
        while not done:
            await asyncio.wait([running], timeout=pause)
            if done := running.done():
                running.result()
                if unseen := state.estimates.count(None):
                    state.warn("out-of-time", f"The time ran out with {unseen} of {positions} positions not looked at.")
            odds = await peers.odds(state.key_moves())
            now = monotonic()
            elapsed = (searches.ended_at or now) - started
            progress = 1 if done else budget.share_spent(positions, sum(state.spent), elapsed)
            findings = state.findings(elapsed, progress, done, odds)
            pause = max(every, 15 * (monotonic() - now))  # in a very long game, too, the searches keep the time
            yield findings
    finally:
        running.cancel()
        await asyncio.wait([running])


def search_params(engine: AsyncEngine) -> SearchParams:
    """The settings of a review's searches: ours, under the engine's config."""
    params = engine.config.apply(_PARAMS)
    needs_profile = engine.evaluator.header.takes_metadata or human.is_consulted(params)
    profile = params.human_sl_profile if needs_profile else None
    return replace(params, human_sl_profile=profile)


def new_state(engine: AsyncEngine, record: Record, params: SearchParams) -> ReviewState:
    """The state of a review that has not begun."""

    def as_network_sees(rules: Rules) -> Rules:
        return engine.as_network_sees(Game(record.size, rules), params).rules

    names = (field.name for field in fields(params) if field.name not in _IDLE_SETTINGS)
    unusual = (name for name in names if getattr(params, name) != getattr(_PARAMS, name))
    settings = ",".join(f"{name}={getattr(params, name)}" for name in sorted(unusual))
    return ReviewState(MainLine(record, as_network_sees), engine.evaluator.header.name, settings)


class _Searches:
    """As many at once as keep the device busy. Each keeps its tree while there is room, to go on from it later."""

    def __init__(self, engine: AsyncEngine, params: SearchParams, state: ReviewState, total_visits: float) -> None:
        self.ended_at: float | None = None
        self._engine = engine
        # If nearly all were searched at once, whichever ended would be the only one left to choose.
        self._most_at_once = len(state.spent) // 4 + 2
        leaves = max(params.num_search_threads or 1, ceil(engine.evaluator.capacity / self._most_at_once))
        self._params = params if "numSearchThreads" in engine.config else replace(params, num_search_threads=leaves)
        self._state = state
        self._unpromised = total_visits - sum(state.spent)
        self._queue = [turn for turn in reversed(range(len(state.spent))) if not state.estimates[turn]]
        self._running: dict[int, Search] = {}
        self._resting: dict[int, Search] = {}
        self._most_bytes = engine.config.apply(EngineParams()).max_search_memory_mb * 2**20 * _KEPT_TREES_SHARE
        self._is_late = False

    async def run(self, deadline: float) -> None:
        self._is_late = monotonic() >= deadline
        alarm = asyncio.get_running_loop().call_later(min(deadline - monotonic(), _MOST), self._stop)
        tasks: set[asyncio.Future[None]] = set()
        try:
            while True:
                while len(tasks) < self._engine.evaluator.capacity and (task := self._start_next()):
                    tasks.add(task)
                if not tasks:
                    return
                finished, tasks = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                for error in filter(None, [task.exception() for task in finished]):
                    raise error
        finally:
            self.ended_at = monotonic()
            alarm.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _stop(self) -> None:
        self._is_late = True
        for search in self._running.values():
            search.stop()

    def _start_next(self) -> asyncio.Future[None] | None:
        if self._is_late or not (self._queue or self._plan_round()):
            return None
        if len(self._running) >= self._most_at_once and self._state.estimates[self._queue[-1]]:
            return None
        turn = self._queue.pop()
        estimate, earlier = self._state.estimates[turn], self._resting.get(turn)
        known, kept = estimate["visits"] if estimate else 0, earlier.visits if earlier else 0
        # Every position gets its first visit, even if an earlier review of part of the game has used up the budget.
        visits = int(min(next_visits(known), kept + self._unpromised)) if estimate else 1
        if visits <= known:
            self._queue.clear()
            return None
        position = self._state.main_line.positions[turn].position
        restrictions = Restrictions()
        if life.is_wide_open(position.board):
            # Against a large handicap a network would give up at once, which is no advice for a player.
            restrictions.avoid(position.to_play, [PASS], 1)
        plan = Plan(self._params, position.to_play, keeps_ownership=True, restrictions=restrictions)
        evaluators = self._engine.evaluators[: 2 if self._params.profile else 1]
        search = self._running[turn] = Search(position, plan, evaluators, self._resting.pop(turn, None))
        promised = visits - search.visits
        self._unpromised -= promised
        return asyncio.ensure_future(self._search(turn, search, visits, promised))

    async def _search(self, turn: int, search: Search, visits: int, promised: int) -> None:
        state = self._state
        if not self._is_late:
            await self._engine.run(search, Limits(max_visits=visits))
        del self._running[turn]
        state.spent[turn] += search.new_visits
        self._unpromised += promised - max(search.new_visits, 1)
        earlier = state.estimates[turn]
        if search.has_result and search.visits >= (earlier["visits"] if earlier else 1):
            state.enter(turn, estimate_from(search))
            self._resting[turn] = search

    def _plan_round(self) -> bool:
        """Queue the most urgent positions, and drop the least urgent trees that do not fit. False if none is left."""
        if self._unpromised < 1 or len(self._running) >= self._most_at_once:
            return False
        worth = urgencies(self._state)
        ranked = sorted((turn for turn in range(len(worth)) if turn not in self._running), key=lambda s: -worth[s])
        room = self._most_bytes
        for turn in ranked:
            if turn in self._resting and (room := room - self._resting[turn].bytes_used) < 0:
                del self._resting[turn]
        self._queue = ranked[: int(len(worth) * _ROUND_SHARE) + 1][::-1]
        return bool(self._queue)
