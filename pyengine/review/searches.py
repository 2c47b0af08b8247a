"""One network's searches of a game: one visit for every position, then deeper wherever that is most urgent."""

import asyncio
from dataclasses import fields, replace
from math import ceil, inf
from time import monotonic

from pyengine.engine import AsyncEngine, EngineParams
from pyengine.go import PASS, Game, Position, life
from pyengine.review.allocation import first_look_order, next_visits, urgencies
from pyengine.review.budget import LONGEST
from pyengine.review.estimates import estimate_from
from pyengine.review.state import ReviewState
from pyengine.search import human
from pyengine.search.driver import Plan, Search
from pyengine.search.params import ANALYSIS_PARAMS, Limits, SearchParams
from pyengine.search.restrictions import Restrictions

# A round is the searches that are queued before urgencies are worked out again.
_ROUND_SHARE = 1 / 8  # of the positions, at most
_ROUND_SEARCHES_PER_SPEED = 0.2  # for each evaluation a second, so that a slow network's rounds are short too
_KEPT_TREES_SHARE = 0.3  # of maxSearchMemoryMB
# Short searches cannot afford to look wide. Many run side by side, so each needs few leaves in flight.
_PARAMS = replace(ANALYSIS_PARAMS, wide_root_noise=0.0, num_search_threads=2)
_IDLE_SETTINGS = ("num_search_threads", "search_rand_seed", "human_sl_profile")


def search_params(engine: AsyncEngine) -> SearchParams:
    """The settings of a review's searches: ours, under the engine's config."""
    params = engine.config.apply(_PARAMS)
    needs_profile = engine.evaluator.header.takes_metadata or human.is_consulted(params)
    profile = params.human_sl_profile if needs_profile else None
    return replace(params, human_sl_profile=profile)


def unusual_settings(params: SearchParams) -> str:
    """A text that differs wherever the searches' results would."""
    names = (field.name for field in fields(params) if field.name not in _IDLE_SETTINGS)
    unusual = (name for name in names if getattr(params, name) != getattr(_PARAMS, name))
    return ",".join(f"{name}={getattr(params, name)}" for name in sorted(unusual))


def new_search(engine: AsyncEngine, position: Position, params: SearchParams, earlier: Search | None = None) -> Search:
    """A search as a review makes it, which goes on from an earlier one's tree."""
    restrictions = Restrictions()
    if life.is_wide_open(position.board):
        # Against a large handicap a network would give up at once, which is no advice for a player.
        restrictions.avoid(position.to_play, [PASS], 1)
    plan = Plan(params, position.to_play, keeps_ownership=True, restrictions=restrictions)
    return Search(position, plan, engine.evaluators[: 2 if params.profile else 1], earlier)


class Searches:
    """Runs as many searches at once as keep a network's device busy, and enters their results in its opinion.

    Each keeps its tree while there is room, to go on from it later.
    """

    def __init__(self, engine: AsyncEngine, state: ReviewState, total_visits: float) -> None:
        self.engine = engine
        self.opinion = opinion = state.opinion_of(engine.evaluator.header.name)
        self._state = state
        params, main_line = search_params(engine), state.main_line
        rules = engine.as_network_sees(Game(main_line.record.size, main_line.terms.rules), params).rules
        self._positions = [each.position for each in main_line.under(rules).positions]
        # If nearly all were searched at once, whichever ended would be the only one left to choose.
        self._most_at_once = len(opinion.spent) // 4 + 2
        leaves = max(params.num_search_threads or 1, ceil(engine.evaluator.capacity / self._most_at_once))
        self._params = params if "numSearchThreads" in engine.config else replace(params, num_search_threads=leaves)
        self._unpromised = total_visits - sum(opinion.spent)
        self._queue: list[int] = []
        self._running: dict[int, Search] = {}
        self._resting: dict[int, Search] = {}
        self._most_bytes = engine.config.apply(EngineParams()).max_search_memory_mb * 2**20 * _KEPT_TREES_SHARE
        self._deepen_until = 0.0
        self._is_late = False

    async def run(self, deadline: float, deepen_until: float = inf) -> None:
        """Look at every position, and go deeper until the visits are spent. The times are `monotonic`'s.

        After `deepen_until` no deeper search starts, and at `deadline` all stop.
        """
        estimates = self.opinion.estimates
        self._queue = [turn for turn in reversed(first_look_order(self._state)) if not estimates[turn]]
        self._deepen_until, self._is_late = deepen_until, monotonic() >= deadline
        alarm = asyncio.get_running_loop().call_later(min(deadline - monotonic(), LONGEST), self.stop)
        tasks: set[asyncio.Future[None]] = set()
        counted_at = monotonic()
        try:
            while True:
                while len(tasks) < self.engine.evaluator.capacity and (task := self._start_next()):
                    tasks.add(task)
                if not tasks:
                    return
                finished, tasks = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                self.opinion.seconds += monotonic() - counted_at
                counted_at = monotonic()
                for error in filter(None, [task.exception() for task in finished]):
                    raise error
        finally:
            alarm.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def stop(self) -> None:
        """Make `run` return, with what the searches under way have found."""
        self._is_late = True
        for search in self._running.values():
            search.stop()

    def _start_next(self) -> asyncio.Future[None] | None:
        if self._is_late or not (self._queue or self._plan_round()):
            return None
        estimate = self.opinion.estimates[self._queue[-1]]
        if estimate and (len(self._running) >= self._most_at_once or monotonic() >= self._deepen_until):
            return None
        turn = self._queue.pop()
        earlier = self._resting.get(turn)
        known, kept = estimate["visits"] if estimate else 0, earlier.visits if earlier else 0
        # Every position gets its first visit, even if an earlier review of part of the game has used up the budget.
        visits = int(min(next_visits(known, self.opinion), kept + self._unpromised)) if estimate else 1
        if visits <= known:
            self._queue.clear()
            return None
        search = new_search(self.engine, self._positions[turn], self._params, self._resting.pop(turn, None))
        self._running[turn] = search
        promised = visits - search.visits
        self._unpromised -= promised
        return asyncio.ensure_future(self._search(turn, search, visits, promised))

    async def _search(self, turn: int, search: Search, visits: int, promised: int) -> None:
        opinion = self.opinion
        if not self._is_late:
            await self.engine.run(search, Limits(max_visits=visits))
        del self._running[turn]
        opinion.spent[turn] += search.new_visits
        self._unpromised += promised - max(search.new_visits, 1)
        earlier = opinion.estimates[turn]
        if search.has_result and search.visits >= (earlier["visits"] if earlier else 1):
            self._state.enter(opinion, turn, estimate_from(search))
            self._resting[turn] = search

    def _plan_round(self) -> bool:
        """Queue the most urgent positions, and drop the least urgent trees that do not fit. False if none is left."""
        if self._unpromised < 1 or len(self._running) >= self._most_at_once or monotonic() >= self._deepen_until:
            return False
        worth = urgencies(self._state, self.opinion)
        ranked = sorted((turn for turn in range(len(worth)) if turn not in self._running), key=lambda s: -worth[s])
        room = self._most_bytes
        for turn in ranked:
            if turn in self._resting and (room := room - self._resting[turn].bytes_used) < 0:
                del self._resting[turn]
        speed = self.engine.evaluator.speed(self._state.main_line.grid.area) or inf
        self._queue = ranked[: int(min(len(worth) * _ROUND_SHARE, speed * _ROUND_SEARCHES_PER_SPEED)) + 1][::-1]
        return bool(self._queue)
