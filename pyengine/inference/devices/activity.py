"""When the tuner may use the devices."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf
from time import monotonic
from typing import Any

_QUIET_SECONDS = 1.0
_PATIENCE_SECONDS = 600.0  # from the first batch. Past this, the tuner waits for no more lulls
_POLL_SECONDS = 0.002


class Activity:
    """Whether the engine is using its devices. The tuner may ask from another thread.

    The tuner works in lulls. An engine that has none takes turns with it, a batch at a time.
    """

    def __init__(self) -> None:
        self.batches = 0
        self.is_held = False  # new batches must wait until it is `released`
        self._finished = 0
        self._has_ended = False
        self._quiet_since = self._overdue_at = inf  # so the first analysis comes before any tuning

    def watch(self, batch: asyncio.Future[Any]) -> None:
        self.batches += 1
        batch.add_done_callback(self._finish)

    def end(self) -> None:
        """Cancel whatever waits for a lull, now or later."""
        self._has_ended, self.is_held = True, False

    async def lull(self) -> None:
        """Wait until the engine has been idle for a while, or the tuner has waited too long."""
        while not (self._has_ended or self._is_quiet or monotonic() >= self._overdue_at):
            await asyncio.sleep(_QUIET_SECONDS / 4)
        if self._has_ended:
            raise asyncio.CancelledError

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Have the devices free for one timing. A busy engine is held meanwhile, and then gets as long for itself."""
        await self.lull()
        started, self.is_held = monotonic(), not self._is_quiet
        was_held = self.is_held
        try:
            while was_held and self._finished < self.batches and not self._has_ended:
                await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            self.is_held = False
        if was_held:
            await asyncio.sleep(monotonic() - started + 2 * _POLL_SECONDS)

    async def released(self) -> None:
        while self.is_held:
            await asyncio.sleep(_POLL_SECONDS)

    @property
    def _is_quiet(self) -> bool:
        return self._finished == self.batches and monotonic() >= self._quiet_since + _QUIET_SECONDS

    def _finish(self, _: object) -> None:
        self._quiet_since = monotonic()
        self._overdue_at = min(self._overdue_at, self._quiet_since + _PATIENCE_SECONDS)
        self._finished += 1
