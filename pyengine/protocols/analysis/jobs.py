"""The positions waiting for a search or being searched: a few at a time, the highest priority first."""

import asyncio
import heapq
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from pyengine.engine import AsyncEngine, Reports
from pyengine.go import Position
from pyengine.inference.backend import InferenceError
from pyengine.protocols.analysis.fields import Message
from pyengine.protocols.analysis.query import Query
from pyengine.protocols.analysis.replies import describe
from pyengine.search.driver import Plan, Search

Send = Callable[[Message], None]


class Job:
    """One turn of a query. Unless silenced, it sends exactly one last reply: an analysis, "no results" or an error."""

    def __init__(self, query: Query, turn: int, position: Position, send: Send) -> None:
        self.query = query
        self.turn = turn
        self.restrictions = replace(query.restrictions)  # its own, since `set_focus` may name single turns
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._position = position
        self._send: Send | None = send
        self._search: Search | None = None

    def terminate(self) -> None:
        """End the search now, and send its last reply."""
        if self._search:
            self._search.stop()
        elif not self.done.done():
            self._reply(is_during_search=False)
            self.done.set_result(None)

    def silence(self) -> None:
        """End the search now, with no reply."""
        self._send = None
        self.terminate()

    async def run(self, engine: AsyncEngine) -> None:
        if self.done.done():
            return
        query, settings, detail = self.query, self.query.settings, self.query.detail
        keeps_ownership = detail.ownership or detail.candidate_ownership
        plan = Plan(settings.search, self._position.to_play, keeps_ownership, self.restrictions)
        reports = None
        if query.first_report_after is not None:
            reports = Reports(lambda: self._reply(is_during_search=True), query.report_every, query.first_report_after)
        try:
            self._search = engine.new_search(self._position, plan, reuse_tree=settings.query.reuse_tree)
            await engine.run(self._search, settings.limits, reports=reports, keep_tree=settings.query.reuse_tree)
            self._reply(is_during_search=False)
        except Exception as error:  # whatever went wrong, the client must not wait for ever
            reason = str(error) if isinstance(error, InferenceError) else f"The search failed: {error!r}"
            if self._send:
                self._send({"id": query.id, "turnNumber": self.turn, "error": reason})
        finally:
            self._search = None
            self.done.set_result(None)

    def _reply(self, *, is_during_search: bool) -> None:
        if self._send is None:
            return
        query, position = self.query, self._position
        reply: Message = {"id": query.id, "turnNumber": self.turn, "isDuringSearch": is_during_search}
        if self._search and self._search.has_result:
            sign = query.settings.query.report_analysis_winrates_as.sign(position.to_play)
            reply |= describe(self._search.report(query.detail), position, query.includes, sign)
        else:
            reply["noResults"] = True
        self._send(reply)


class JobQueue:
    """Runs a few jobs at a time, the highest priority first."""

    def __init__(self, engine: AsyncEngine, at_once: int) -> None:
        self._engine = engine
        self._at_once = at_once
        self._waiting: list[tuple[int, int, Job]] = []
        self._running: dict[asyncio.Task[None], Job] = {}
        self._arrivals = count()

    def __iter__(self) -> Iterator[Job]:
        return iter([*self._running.values(), *(job for _, _, job in sorted(self._waiting))])

    def add(self, jobs: list[Job]) -> None:
        for job in jobs:
            heapq.heappush(self._waiting, (-job.query.priority_by_turn[job.turn], next(self._arrivals), job))
        self._fill()

    def _fill(self) -> None:
        while self._waiting and len(self._running) < self._at_once:
            _, _, job = heapq.heappop(self._waiting)
            if not job.done.done():
                task = asyncio.ensure_future(job.run(self._engine))
                self._running[task] = job
                task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        if not task.cancelled():
            self._fill()
