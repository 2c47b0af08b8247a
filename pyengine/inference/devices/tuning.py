"""Finding the fastest setup that also answers correctly, and remembering it."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import reduce
from time import monotonic, perf_counter
from typing import Generic

from pyengine.graph import Graph
from pyengine.inference import notes
from pyengine.inference.devices import known_answer
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.host import Host, S
from pyengine.inference.devices.memory import DeviceMemory, Store, digest
from pyengine.inference.devices.sessions import Session
from pyengine.model.tensors import Outputs

_TIMING_SECONDS = 3.0  # for all candidates together, and half as much again for a rematch
_LEAST_ROUNDS = 5  # of a rematch
_LOADING_SECONDS = 60.0  # past this, only a device that has not been tried gets another candidate
_SLOWEST_BATCH = 0.5  # seconds. A longer one would delay reports, and the end of a search on a clock
_WORTH_A_CHANGE = 1.1  # less may be noise
_WORTH_A_LARGER_BATCH = 1.04  # which makes the search blinder


@dataclass(frozen=True, slots=True)
class _Timing(Generic[S]):
    setup: S  # with the batch size that was timed
    seconds: float

    @property
    def speed(self) -> float:
        return self.setup.parallelism * self.setup.batch_size / self.seconds


def _better(holder: _Timing[S], challenger: _Timing[S]) -> _Timing[S]:
    if challenger.setup.name != holder.setup.name:
        margin = _WORTH_A_CHANGE
    else:
        is_larger = challenger.setup.batch_size > holder.setup.batch_size
        margin = _WORTH_A_LARGER_BATCH if is_larger else 1 / _WORTH_A_LARGER_BATCH
    return challenger if challenger.speed > holder.speed * margin else holder


class Tuner(Generic[S]):
    """Times a host's setups. Any other has to beat the one in use clearly, and twice."""

    def __init__(self, host: Host[S], store: Store, activity: Activity) -> None:
        self._host = host
        self._activity = activity
        self._winners = DeviceMemory(store, "winners")
        self._key = f"{host.model.header.name} {digest(host.fingerprint(), host.setups)}"
        self._known: Outputs
        self._latest: dict[str, _Timing[S]] = {}  # by the setup's name
        self._loading_seconds = self._timing_seconds = 0.0

    def recall(self) -> S | None:
        """The winner of an earlier tuning. None if it has to be found, or found again."""
        remembered = self._winners.entries().get(self._key)
        choices = (replace(setup, batch_size=size) for setup in self._host.setups for size in setup.batch_sizes)
        return next((choice for choice in choices if remembered == [choice.name, choice.batch_size]), None)

    async def tune(self, in_use: str) -> S | None:
        """Find the winner and remember it. `in_use` is a setup's name.

        If that setup cannot be timed, the tuning is put off: a slower one would win, and be kept for good.
        """
        setups = sorted(self._host.setups, key=lambda setup: setup.name != in_use)
        if sum(len(setup.batch_sizes) for setup in setups) < 2:
            return None
        try:
            winner = await self._find_winner([trial for setup in setups for trial in _trials(setup)])
        except Exception as error:  # each host has its own kinds
            await self._report(f"Tuning is put off: {error}")
            return None
        try:
            self._winners.enter(self._key, [winner.name, winner.batch_size])
        except OSError as error:
            self._host.warn(f"the tuning could not be saved, so the next start repeats it. {error}")
        return winner

    async def _find_winner(self, trials: list[S]) -> S:
        graph, reference = await self._open(self._host.reference)
        with closing(reference):
            self._known = await self._ask(reference, graph, 1)
        seconds = _TIMING_SECONDS / len(trials)
        timings = await self._measure(trials[0], seconds)
        best = reduce(_better, timings)
        holder = next((each for each in timings if each.setup.batch_size == trials[0].batch_size), best)
        for setup in trials[1:]:
            is_late = self._loading_seconds > _LOADING_SECONDS
            is_tried = any(each.setup.device == setup.device for each in self._latest.values())
            if (is_late and is_tried) or self._would_be_slow(setup, setup.batch_sizes[0]):
                continue
            try:
                best = _better(best, reduce(_better, await self._measure(setup, seconds)))
            except Exception as error:
                await self._report(f"Tuning leaves out {setup.name}: {error}")
        try:
            return (best if best is holder else await self._rematch(holder, best)).setup
        except Exception as error:
            await self._report(f"Tuning leaves out {best.setup.name}: {error}")
            return holder.setup

    async def _measure(self, setup: S, seconds: float) -> list[_Timing[S]]:
        """For each batch size, the quickest run, since whatever else the machine does can only add to one."""
        timings: list[_Timing[S]] = []
        graph, session = await self._open(replace(setup, batch_size=setup.batch_sizes[-1]))
        with closing(session):
            for rows in setup.batch_sizes:
                if self._would_be_slow(setup, rows):
                    break
                known_answer.require_same(await self._ask(session, graph, rows), self._known, setup.lowest_precision)
                times, enough = [], self._timing_seconds + seconds / len(setup.batch_sizes)
                while self._timing_seconds < enough:
                    times.append(await self._time(session, graph, rows))
                timings.append(_Timing(replace(setup, batch_size=rows), min(times)))
                self._latest[setup.name] = timings[-1]
        return timings

    def _would_be_slow(self, setup: S, rows: int) -> bool:
        """Whether a larger batch than was last timed would take too long."""
        if (last := self._latest.get(setup.name)) is None or rows < last.setup.batch_size:
            return False
        return last.seconds * rows / last.setup.batch_size > _SLOWEST_BATCH

    async def _rematch(self, holder: _Timing[S], challenger: _Timing[S]) -> _Timing[S]:
        """Time both in turns. Timed one after the other on a busy machine, the slower often wins."""
        from statistics import median  # only now: with all that it imports, it would delay a browser's first analysis

        sides = holder, challenger
        with ExitStack() as sessions:
            runs = []
            for side in sides:
                graph, session = await self._open(side.setup)
                sessions.callback(session.close)
                await self._ask(session, graph, side.setup.batch_size)  # which warms it up
                runs.append((session, graph, side.setup.batch_size))
            rounds: list[list[float]] = []
            enough = self._timing_seconds + _TIMING_SECONDS / 2
            while len(rounds) < _LEAST_ROUNDS or self._timing_seconds < enough:
                rounds.append([await self._time(*run) for run in runs])
        for summary in (min, median):
            old, new = (replace(side, seconds=summary([each[at] for each in rounds])) for at, side in enumerate(sides))
            if _better(old, new) is old:
                return holder
        return challenger

    async def _open(self, setup: S) -> tuple[Graph, Session]:
        await self._activity.lull()
        started = monotonic()
        graph = self._host.graph(*self._host.board, setup.graph)
        session = await self._host.open_trial(setup, graph, self._activity.lull)
        self._loading_seconds += monotonic() - started
        return graph, session

    async def _ask(self, session: Session, graph: Graph, rows: int) -> Outputs:
        await self._activity.lull()
        return graph.split(await session.run(known_answer.question(self._host.model.header, graph, rows)))

    async def _time(self, session: Session, graph: Graph, rows: int) -> float:
        """The seconds of one run that had the devices to itself."""
        batch = known_answer.question(self._host.model.header, graph, rows)
        while True:
            await self._activity.lull()
            asked = perf_counter()
            async with self._activity.alone():
                batches, started = self._activity.batches, perf_counter()
                await session.run(batch)
                seconds = max(perf_counter() - started, 1e-4)  # a browser's clock is coarse
                if self._activity.batches == batches:  # or a search has begun, and shared the device
                    self._timing_seconds += started - asked + seconds
                    return seconds

    async def _report(self, failure: str) -> None:
        await self._activity.lull()  # if closing the engine was the cause, this ends the tuning instead
        notes.inform(failure)


def _trials(setup: S) -> Iterator[S]:
    """The sessions that time a setup: one for all sizes, or one for each if it is fixed, the usual size first."""
    if setup.has_fixed_batch:
        for size in sorted(setup.batch_sizes, key=lambda size: size != setup.batch_size):
            yield replace(setup, batch_size=size, batch_sizes=(size,))
    elif setup.batch_sizes:
        yield setup
