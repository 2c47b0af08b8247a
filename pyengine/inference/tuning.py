"""Finding the fastest way to run a network that also answers correctly, and remembering it. Any host can use this."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import reduce
from math import inf
from time import monotonic, perf_counter
from typing import Any

from pyengine.graph import Graph
from pyengine.inference import known_answer, notes
from pyengine.inference.ledger import Ledger, Store
from pyengine.inference.sessions import OpenSession, Session
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Outputs

_TIMING_SECONDS = 3.0  # for all candidates together, and half as much again for a rematch
_LEAST_ROUNDS = 5  # of a rematch
_LOADING_SECONDS = 60.0  # past this, no further candidate is compiled
_SLOWEST_BATCH = 0.5  # seconds. A longer one would delay reports, and the end of a search on a clock
_WORTH_A_CHANGE = 1.1  # less may be noise
_WORTH_A_LARGER_BATCH = 1.04  # which makes the search blinder
_QUIET_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str  # is remembered, and shown to the user
    build: Callable[[], Graph]  # all candidates' for the same size of board
    open_session: OpenSession
    batch_sizes: Sequence[int] = (1,)  # ascending
    precision: str = "fp32"  # the lowest that the graph or its provider computes in
    parallelism: float = 1  # the speed of all the sessions that would run side by side, over that of one


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    batch_size: int


class Activity:
    """Whether the engine is using its devices. The tuner may ask from another thread."""

    def __init__(self) -> None:
        self.batches = 0
        self._finished = 0
        self._has_ended = False
        self._quiet_since = inf  # so the first analysis comes before any tuning

    def watch(self, batch: asyncio.Future[Any]) -> None:
        self.batches += 1
        batch.add_done_callback(self._finish)

    def end(self) -> None:
        """Cancel whatever waits for a lull, now or later."""
        self._has_ended = True

    async def lull(self) -> None:
        while not self._has_ended:
            if self._finished == self.batches and monotonic() >= self._quiet_since + _QUIET_SECONDS:
                return
            await asyncio.sleep(_QUIET_SECONDS / 4)
        raise asyncio.CancelledError

    def _finish(self, _: object) -> None:
        self._quiet_since = monotonic()
        self._finished += 1


class Tuner:
    """`key` stands for all that the winner depends on: the network, the hardware, versions and explicit settings.

    The first candidate is the one in use, and a later one has to beat it clearly. So has another batch size than
    `usual_batch_size`, if that is given.
    """

    def __init__(self, store: Store, key: str, candidates: Sequence[Candidate], usual_batch_size: int = 0) -> None:
        self._usual_batch_size = usual_batch_size
        self._winners = Ledger(store, "winners")
        self._key = key
        self._candidates = candidates

    def recall(self) -> Choice | None:
        """None if it has to be found, or found again."""
        choices = (Choice(each.name, size) for each in self._candidates for size in each.batch_sizes)
        remembered = self._winners.entries().get(self._key)
        return next((choice for choice in choices if remembered == [choice.name, choice.batch_size]), None)

    async def tune(self, header: NetHeader, reference: Candidate, activity: Activity) -> Choice | None:
        """Find the winner and remember it. Each step waits for a lull. `reference` is trusted for the known answer."""
        try:
            known = await _ask(header, reference, activity)
        except Exception as error:  # each host has its own kinds
            await _report(f"Tuning is put off: {error}", activity)
            return None
        trials = _Trials(header, known, activity)
        holder = best = None
        for candidate in self._candidates:
            if best and trials.loading_seconds > _LOADING_SECONDS:
                break
            try:
                results = await trials.measure(candidate, _TIMING_SECONDS / len(self._candidates))
            except Exception as error:
                await _report(f"Tuning leaves out {candidate.name}: {error}", activity)
                continue
            result = reduce(_better, results)
            holder = holder or next((each for each in results if each.rows == self._usual_batch_size), result)
            best = _better(best, result) if best else result
        if not (holder and best):
            return None
        try:
            winner = best if best is holder else await trials.rematch(holder, best, _TIMING_SECONDS / 2)
        except Exception as error:
            await _report(f"Tuning leaves out {best.candidate.name}: {error}", activity)
            winner = holder
        self._remember(choice := Choice(winner.candidate.name, winner.rows))
        return choice

    def _remember(self, choice: Choice) -> None:
        try:
            self._winners.enter(self._key, [choice.name, choice.batch_size])
        except OSError as error:
            notes.warn(f"Warning: the tuning could not be saved, so the next start repeats it. {error}")


@dataclass(frozen=True, slots=True)
class _Result:
    candidate: Candidate
    rows: int
    seconds: float

    @property
    def speed(self) -> float:
        return self.candidate.parallelism * self.rows / self.seconds


def _better(holder: _Result, challenger: _Result) -> _Result:
    if challenger.candidate.name != holder.candidate.name:
        margin = _WORTH_A_CHANGE
    else:
        margin = _WORTH_A_LARGER_BATCH if challenger.rows > holder.rows else 1 / _WORTH_A_LARGER_BATCH
    return challenger if challenger.speed > holder.speed * margin else holder


class _Trials:
    def __init__(self, header: NetHeader, known: Outputs, activity: Activity) -> None:
        self.loading_seconds = 0.0
        self._header = header
        self._known = known
        self._activity = activity

    async def measure(self, candidate: Candidate, seconds: float) -> list[_Result]:
        """For each batch size, the quickest run, since whatever else the machine does can only add to one."""
        results: list[_Result] = []
        graph, session = await self._open(candidate)
        with closing(session):
            for rows in candidate.batch_sizes:
                if results and results[-1].seconds * rows / results[-1].rows > _SLOWEST_BATCH:
                    break
                await self._check(candidate, session, graph, rows)
                times: list[float] = []
                while sum(times) < seconds / len(candidate.batch_sizes):
                    times.append(await self._time(session, graph, rows))
                results.append(_Result(candidate, rows, min(times)))
        return results

    async def rematch(self, holder: _Result, challenger: _Result, seconds: float) -> _Result:
        """In turns. Timed one after the other on a busy machine, the slower often wins, and would be kept for good."""
        from statistics import median  # only now: with all that it imports, it would delay a browser's first analysis

        sides = holder, challenger
        with ExitStack() as sessions:
            runs = []
            for side in sides:
                graph, session = await self._open(side.candidate)
                sessions.callback(session.close)
                await self._check(side.candidate, session, graph, side.rows)
                runs.append((session, graph, side.rows))
            rounds: list[list[float]] = []
            while len(rounds) < _LEAST_ROUNDS or sum(map(sum, rounds)) < seconds:
                rounds.append([await self._time(*run) for run in runs])
        for summary in (min, median):
            old, new = (replace(side, seconds=summary([each[at] for each in rounds])) for at, side in enumerate(sides))
            if _better(old, new) is old:
                return holder
        return challenger

    async def _open(self, candidate: Candidate) -> tuple[Graph, Session]:
        await self._activity.lull()
        started = monotonic()
        graph = candidate.build()
        session = await candidate.open_session(graph)
        self.loading_seconds += monotonic() - started
        return graph, session

    async def _check(self, candidate: Candidate, session: Session, graph: Graph, rows: int) -> None:
        """A GPU picks its kernels by shape, so each size is checked. That also warms it up."""
        await self._activity.lull()
        await known_answer.check(session.run, graph, self._header, self._known, rows, candidate.precision)

    async def _time(self, session: Session, graph: Graph, rows: int) -> float:
        batch = known_answer.question_for(self._header, graph, rows)
        while True:
            await self._activity.lull()
            batches, started = self._activity.batches, perf_counter()
            await session.run(batch)
            if self._activity.batches == batches:  # or a search has begun, and shared the device
                return max(perf_counter() - started, 1e-4)  # a browser's clock is coarse


async def _report(failure: str, activity: Activity) -> None:
    await activity.lull()  # if closing the engine was the cause, this ends the tuning instead
    notes.inform(failure)


async def _ask(header: NetHeader, reference: Candidate, activity: Activity) -> Outputs:
    await activity.lull()
    graph = reference.build()
    with closing(await reference.open_session(graph)) as session:
        await activity.lull()
        return graph.split(await session.run(known_answer.question_for(header, graph, 1)))
