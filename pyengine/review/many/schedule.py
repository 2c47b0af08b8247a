"""Hands games to workers, keeps what they find, and carries on past a game that fails or a worker that dies."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import Any, Protocol

from pyengine.config import ConfigError
from pyengine.model.reader import NetError
from pyengine.review.findings import Findings, ReviewError
from pyengine.review.many import worker as remote
from pyengine.review.many.crews import Crew, Worker
from pyengine.review.many.folder import GameJob, ReviewFolder
from pyengine.review.many.sources import Failure

_ROLL_CALL_EVERY = 0.5  # seconds, like the next three
_SAVE_EVERY = 5
_WAIT_FOR_WORKERS = 120
_WAIT_TO_CLOSE = 5
_MOST_LOSSES = 3  # of workers with one game, or in a row before any has started


class Watcher(Protocol):
    """Whoever is told how a run is going."""

    def advanced(self, job: GameJob, share: float) -> None: ...
    def warn(self, message: str) -> None: ...
    def failed(self, failure: Failure) -> None: ...


@dataclass(slots=True)
class _Lane:
    worker: Worker
    key: str = field(default_factory=lambda: os.urandom(8).hex())
    is_open: bool = False
    call: Future[Any] | None = None
    job: GameJob | None = None
    saved_at: float = 0


class ReviewScheduler:
    """Runs the reviews of many games on a crew of workers."""

    def __init__(self, crew: Crew, request: remote.ReviewRequest, folder: ReviewFolder, watcher: Watcher) -> None:
        self.reviewed = 0
        self.lost_workers: list[str] = []
        self._crew = crew
        self._request = request
        self._folder = folder
        self._watcher = watcher
        self._waiting: deque[GameJob] = deque()
        self._lanes: dict[str, _Lane] = {}
        self._losses: Counter[str] = Counter()
        self._unsaved: dict[str, GameJob] = {}  # those with findings that their report lacks
        self._false_starts = 0
        self._called_at = self._manned_at = monotonic()

    def run(self, jobs: Iterable[GameJob]) -> None:
        """Review every game. However it ends, the games under way are written as far as they have got."""
        self._waiting.extend(jobs)
        try:
            self._call_roll()
            while self._waiting or any(lane.job for lane in self._lanes.values()):
                self._step()
        finally:
            for job in list(self._unsaved.values()):
                self._save(job)
            self._close_sessions()

    def _step(self) -> None:
        if monotonic() - self._called_at >= _ROLL_CALL_EVERY:
            self._call_roll()
        for lane in list(self._lanes.values()):
            if lane.call and lane.call.done():
                self._collect(lane, lane.call)
            elif not lane.call and self._waiting:
                self._begin(lane, self._waiting.popleft())
        if calls := [lane.call for lane in self._lanes.values() if lane.call]:
            if not (self._waiting and len(calls) < len(self._lanes)):
                wait(calls, _ROLL_CALL_EVERY, FIRST_COMPLETED)
        elif not self._lanes:
            sleep(_ROLL_CALL_EVERY)

    def _call_roll(self) -> None:
        present = {worker.name: worker for worker in self._crew.workers()}
        for lane in [lane for name, lane in self._lanes.items() if name not in present]:
            self._lose(lane, "has gone")
        busy = sum(1 for lane in self._lanes.values() if lane.job)
        for name in sorted(present.keys() - self._lanes.keys())[: max(busy + len(self._waiting) - len(self._lanes), 0)]:
            self._lanes[name] = _Lane(present[name])
            self._open(self._lanes[name])
        self._called_at = monotonic()
        if present:
            self._manned_at = self._called_at
        elif self._called_at - self._manned_at > _WAIT_FOR_WORKERS:
            raise ReviewError(f"There has been no worker for {_WAIT_FOR_WORKERS} seconds.")
        else:
            self._watcher.warn("Waiting for a worker.")

    def _submit(self, lane: _Lane, function: Callable[..., object], *arguments: object) -> None:
        try:
            lane.call = lane.worker.executor.submit(function, lane.key, *arguments)
        except BrokenExecutor:
            self._lose(lane, "has died")

    def _open(self, lane: _Lane, networks: dict[str, bytes] | None = None) -> None:
        lane.job, lane.is_open = None, False
        self._submit(lane, remote.open_session, self._request, lane.worker.threads, networks or {})

    def _begin(self, lane: _Lane, job: GameJob) -> None:
        if job.findings is None:
            with suppress(ReviewError, OSError):  # the user was told when the games were found
                self._folder.load(job)
        lane.job, lane.saved_at = job, monotonic()
        self._submit(lane, remote.begin, job.source.record, job.findings)

    def _collect(self, lane: _Lane, call: Future[Any]) -> None:
        lane.call = None
        try:
            result = call.result()
        except (BrokenExecutor, CancelledError, remote.SessionLost):
            self._lose(lane, "has died")
        except Exception as error:  # whatever it is, it must cost no other game
            package = type(error).__module__.partition(".")[0]
            reason = str(error) if package == "pyengine" else repr(error)
            if lane.job and package != "distributed":
                self._give_up(lane.job, reason)
                self._open(lane)  # afresh, in case it is the device that has failed
            elif isinstance(error, ConfigError | NetError):  # as bad on any other worker
                raise
            else:
                self._lose(lane, f"has failed: {reason.rstrip('.')}", is_unfit=not lane.is_open)
        else:
            if lane.job:
                self._advance(lane, lane.job, result)
            else:
                self._opened(lane, result)

    def _opened(self, lane: _Lane, warnings: list[str] | None) -> None:
        if warnings is None:
            self._open(lane, {each.sha256: each.path.read_bytes() for each in self._request.networks.values()})
            return
        lane.is_open, self._false_starts = True, 0
        for warning in warnings:
            self._watcher.warn(warning)

    def _advance(self, lane: _Lane, job: GameJob, findings: Findings) -> None:
        job.findings, self._unsaved[job.name] = findings, job
        for warning in findings["warnings"]:
            where = "" if warning["code"] in ("no-human-network", "no-strong-network") else f"{job.source.label}: "
            self._watcher.warn(where + warning["message"])
        self._watcher.advanced(job, findings["progress"])
        if findings["done"]:
            lane.job = None
            self.reviewed += self._save(job)
            job.findings = None  # or a large batch would hold them all
            return
        self._submit(lane, remote.advance)
        if monotonic() - lane.saved_at > _SAVE_EVERY:
            lane.saved_at = monotonic()
            with suppress(OSError):  # if it lasts, saving the finished review reports it
                self._folder.save_findings(job)

    def _save(self, job: GameJob) -> bool:
        try:
            if warning := self._folder.save(job):
                self._watcher.warn(warning)
        except OSError as error:
            self._give_up(job, str(error))
            return False
        finally:
            self._unsaved.pop(job.name, None)
        return True

    def _lose(self, lane: _Lane, fate: str, *, is_unfit: bool = False) -> None:
        name, job = lane.worker.name, lane.job
        del self._lanes[name]
        self._crew.dismiss(lane.worker, is_unfit=is_unfit)
        if lane.call:
            lane.call.cancel()
        if lane.is_open and not job:  # an idle one, as when a cluster shrinks
            return
        self.lost_workers.append(name)
        self._watcher.warn(f"Worker {name} {fate}" + (f", while it reviewed {job.source.label}." if job else "."))
        if job:
            self._losses[job.name] += 1
            if self._losses[job.name] < _MOST_LOSSES:
                self._waiting.appendleft(job)
            else:
                self._give_up(job, f"{_MOST_LOSSES} workers were lost with it.")
        elif not lane.is_open:
            self._false_starts += 1
            if not self._lanes and (self._false_starts >= _MOST_LOSSES or not self._crew.workers()):
                raise ReviewError("No worker could start the engine.")

    def _give_up(self, job: GameJob, reason: str) -> None:
        self._watcher.advanced(job, 1)
        self._watcher.failed(Failure(job.source.label, f"Cannot review {job.source.label}: {reason}"))

    def _close_sessions(self) -> None:
        """A cluster's workers outlive the command. A session must not be closed in the middle of a call."""
        lanes = list(self._lanes.values())
        wait([lane.call for lane in lanes if lane.call], _WAIT_TO_CLOSE)
        with suppress(Exception):  # the cluster may be what went wrong
            idle = [lane for lane in lanes if not lane.call or lane.call.done()]
            wait([lane.worker.executor.submit(remote.close_session, lane.key) for lane in idle], _WAIT_TO_CLOSE)
