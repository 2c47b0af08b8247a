"""One queue for all of a network's devices. Each takes batches of its own size, at its own pace."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil, floor
from time import monotonic
from typing import Generic, Protocol, TypeVar

from pyengine.inference import notes
from pyengine.inference.backend import Device, InferenceError
from pyengine.model.tensors import Inputs, Outputs

_BATCHES_PER_LANE = 2  # one runs while the next waits at the device
_IDLE_SECONDS = 0.001  # the searches that were just answered get a turn first
_MUCH_SLOWER = 2
_TIMED_BATCHES = 16


class BatchItem(Protocol):
    """A position that waits for its place in a batch."""

    @property
    def is_wanted(self) -> bool:
        """False once it is answered or withdrawn."""

    @property
    def board(self) -> Hashable:
        """Jobs share a batch only if this is the same."""

    def fail(self, error: Exception) -> None: ...


J = TypeVar("J", bound=BatchItem)
Deliver = Callable[[Outputs], None]


@dataclass(slots=True, eq=False)
class _Batch(Generic[J]):
    jobs: Sequence[J]
    deliver: Deliver
    sent_at: float
    points: int  # of all its boards


@dataclass(slots=True, eq=False)
class _Feed(Generic[J]):
    """A device, and what it is working on."""

    device: Device
    limit: int | None
    batches: list[_Batch[J]] = field(default_factory=list)
    seconds: float = 0.0  # for a batch, lately; 0 until the first is back
    answered_at: float = 0.0
    has_failed: bool = False
    timings: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=_TIMED_BATCHES))  # seconds, points

    @property
    def max_rows(self) -> int:
        return self.device.max_batch_size or self.limit or self.device.batch_size

    @property
    def good_rows(self) -> int:
        return min(self.max_rows, self.device.batch_size)

    @property
    def slots(self) -> int:
        return self.device.lanes * _BATCHES_PER_LANE

    @property
    def points_per_second(self) -> float:
        """The device's speed in its latest batches, but for the slowest, which may have waited for its graph."""
        usual = sorted(self.timings)[:-1]
        return sum(points for _, points in usual) / max(sum(seconds for seconds, _ in usual), 1e-6)

    def takes(self, waiting: int, fullness: float) -> bool:
        """An idle lane takes anything. A busy device waits for its share: a batch once split would stay split."""
        if len(self.batches) < self.device.lanes:
            return True
        return len(self.batches) < self.slots and waiting >= floor(self.good_rows * min(fullness, 1))

    def next_answer(self) -> tuple[float, int]:
        """About how long a further batch would take to come back, and a tie-break."""
        return self.seconds * (1 + len(self.batches) // self.device.lanes), len(self.batches)

    def time(self, batch: _Batch[J]) -> None:
        now = monotonic()
        seconds = now - max(batch.sent_at, self.answered_at)
        # A slow batch is often only a graph being loaded, so good news counts at once and bad news slowly.
        self.seconds = min(seconds, 1.25 * self.seconds) if self.seconds else seconds
        self.answered_at = now
        self.timings.append((seconds, batch.points))


class Dispatcher(Generic[J]):
    """Gathers waiting positions into batches, and hands those to the devices. Each that stays wanted is settled.

    `pack` turns jobs into a batch and a function that takes its outputs. That may be called for jobs that another
    device has answered meanwhile. `limit` is the largest batch of the devices that have no limit of their own.
    """

    def __init__(
        self, devices: Sequence[Device], pack: Callable[[Sequence[J]], tuple[Inputs, Deliver]], limit: int | None
    ) -> None:
        self._feeds = [_Feed[J](device, limit) for device in devices]
        self._pack = pack
        self._queue: deque[J] = deque()
        self._is_due = False

    @property
    def max_batch_size(self) -> int:
        return max(feed.max_rows for feed in self._working)

    @property
    def capacity(self) -> int:
        """How many jobs in flight keep every device busy."""
        return sum(feed.good_rows * feed.slots for feed in self._working)

    @property
    def points_per_second(self) -> float:
        """How many points of board the devices evaluate in a second of work. 0 until they have been timed."""
        return sum(feed.points_per_second for feed in self._working)

    def add(self, job: J) -> None:
        """Queue a position."""
        self._queue.append(job)
        if not self._is_due:
            # Waiting for the loop's next turn lets this search's other leaves, and other searches', join the batch.
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._dispatch)

    @property
    def _working(self) -> list[_Feed[J]]:
        return [feed for feed in self._feeds if not feed.has_failed]

    def _dispatch(self) -> None:
        self._is_due = False
        while self._queue:
            # Shares keep every slot filled, even when there are too few leaves for full batches.
            outstanding = len(self._queue) + sum(len(batch.jobs) for each in self._feeds for batch in each.batches)
            fullness = outstanding / self.capacity
            takers = [feed for feed in self._working if feed.takes(len(self._queue), fullness)]
            if not takers:
                break
            feed = min(takers, key=_Feed.next_answer)
            self._send(feed, _take(self._queue, min(ceil(feed.good_rows * fullness), feed.max_rows)))
        if len(self._feeds) > 1:
            asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._overtake)

    def _overtake(self) -> None:
        """An idle device runs again what a much slower one holds, since the searches may be waiting for just that."""
        # Until both of two devices have been timed, either may be the slower.
        for idle in [feed for feed in self._working if not feed.batches]:
            slower = [feed for feed in self._feeds if not 0 < feed.seconds < _MUCH_SLOWER * idle.seconds]
            held = deque(job for feed in slower for batch in feed.batches for job in batch.jobs)
            self._send(idle, _take(held, idle.max_rows))

    def _send(self, feed: _Feed[J], jobs: Sequence[J]) -> None:
        if not jobs:
            return
        try:
            inputs, deliver = self._pack(jobs)
            running = feed.device.submit(inputs)
        except Exception as error:  # the searches that wait must hear of it; the loop would only log it
            _fail(jobs, error)
            return
        feed.batches.append(batch := _Batch(jobs, deliver, monotonic(), inputs.spatial[:, 0].size))
        running.add_done_callback(partial(self._receive, feed, batch))

    def _receive(self, feed: _Feed[J], batch: _Batch[J], done: asyncio.Future[Outputs]) -> None:
        feed.batches.remove(batch)
        if error := InferenceError("The batch was cancelled") if done.cancelled() else done.exception():
            if any(job.is_wanted for job in batch.jobs):
                self._give_up_on(feed, batch.jobs, error)
            self._dispatch()
            return
        feed.time(batch)
        self._dispatch()  # first, so that the device works while this batch is decoded
        try:
            batch.deliver(done.result())
        except InferenceError as failure:  # numbers that cannot be, which another device may get right
            self._give_up_on(feed, batch.jobs, failure)
            self._dispatch()
        except Exception as failure:
            _fail(batch.jobs, failure)

    def _give_up_on(self, feed: _Feed[J], jobs: Sequence[J], error: BaseException) -> None:
        if self._working == [feed]:
            _fail(jobs, error if isinstance(error, Exception) else InferenceError(repr(error)))
            for each in self._feeds:  # when none can run a batch, the fault may well be the batch's
                each.has_failed = False
            return
        if not feed.has_failed:
            feed.has_failed = True
            info = feed.device.info
            notes.warn(f"Warning: {info.provider} on {info.device} failed, so the other devices take over. {error}")
        self._queue.extendleft(reversed(jobs))


def _take(jobs: deque[J], most: int) -> list[J]:
    """The oldest that are still wanted, up to the first for another board."""
    taken: list[J] = []
    while jobs and len(taken) < most and not (taken and jobs[0].board is not taken[0].board):
        if (job := jobs.popleft()).is_wanted:
            taken.append(job)
    return taken


def _fail(jobs: Sequence[BatchItem], error: Exception) -> None:
    for job in jobs:
        if job.is_wanted:
            job.fail(error)
