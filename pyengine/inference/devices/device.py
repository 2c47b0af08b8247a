"""One device of a network: the setup that it starts with, and those that take over when that fails."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from typing import Generic

from pyengine.inference import notes
from pyengine.inference.backend import InferenceError, require_finite
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.host import Host, S
from pyengine.inference.devices.runner import SetupRunner
from pyengine.inference.devices.tuning import Tuner
from pyengine.model.tensors import Inputs, Outputs


class FallbackDevice(Generic[S]):
    """Runs one network on the best setup known, and falls back to the next when that fails."""

    def __init__(self, host: Host[S], activity: Activity) -> None:
        self.host = host
        self._activity = activity
        self._tuner = Tuner(host, host.tunings, activity) if host.tunings else None
        winner = self._tuner.recall() if self._tuner else None
        self.needs_tuning = bool(self._tuner and not winner)
        first, *self.fallbacks = _chain(host.setups, winner)
        self.runner = self._newest = SetupRunner(host, first)
        self._recoveries: dict[SetupRunner[S], asyncio.Future[Outputs]] = {}

    @property
    def setup(self) -> S:
        return self.runner.setup

    @property
    def batch_size(self) -> int:
        return self.setup.batch_size

    @property
    def lanes(self) -> int:
        return self.setup.lanes

    async def start(self) -> None:
        """Load and check the host's first board now, and not on a game's clock."""
        while True:
            try:
                preparing = self.runner.sessions.prepare(*self.host.board)
                if self._activity.batches:  # another network's tuner must not take this for a lull
                    self._activity.watch(preparing)
                await preparing
                return
            except BaseException as error:
                self.runner.close()
                if not (self.fallbacks and isinstance(error, InferenceError)):
                    raise
                self._move_on(SetupRunner(self.host, self.fallbacks[0]), error)

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        """As `Device.submit`."""
        if self._activity.is_held:
            return asyncio.ensure_future(self._after_hold(batch))
        running = self.runner.sessions.submit(batch)
        if self.fallbacks:
            running = asyncio.ensure_future(self._or_fall_back(self.runner, running, batch))
        self._activity.watch(running)
        return running

    async def tune(self) -> None:
        """Find the fastest setup. Await one device's tuning at a time, or they would time each other."""
        await self._activity.lull()
        if not (self._tuner and self.needs_tuning):
            return
        form = self.runner.sessions.form
        in_use = replace(self.setup, graph=replace(self.setup.graph, form=form))
        if winner := await self._tuner.tune(in_use.name):
            # Loading another setup could stall a game, so only what costs nothing changes at once.
            applies_now = winner.name == in_use.name and not winner.has_fixed_batch and self.needs_tuning
            if applies_now:
                self.runner.setup = replace(self.setup, batch_size=winner.batch_size)
            when = "now on" if applies_now else "the next start"
            notes.inform(f"Tuned: {winner.name}, in batches of {winner.batch_size}, is used from {when}")

    def close(self) -> None:
        self._activity.end()
        self.fallbacks = []
        self.runner.close()
        self._newest.close()

    async def _after_hold(self, batch: Inputs) -> Outputs:
        await self._activity.released()
        return await self.submit(batch)

    async def _or_fall_back(self, runner: SetupRunner[S], running: Awaitable[Outputs], batch: Inputs) -> Outputs:
        """The first batch to fail looks for another setup. The others wait, and are then run again."""
        try:
            return require_finite(await running)
        except InferenceError as error:
            if runner not in self._recoveries:
                if not self.fallbacks:
                    raise
                self._recoveries[runner] = asyncio.ensure_future(self._recover(batch, error))
                return await asyncio.shield(self._recoveries[runner])
        await asyncio.wait([self._recoveries[runner]])
        return await self._or_fall_back(self.runner, self.runner.sessions.submit(batch), batch)

    async def _recover(self, batch: Inputs, cause: InferenceError) -> Outputs:
        """Move on to the first setup that can run the batch. If none can, the fault may well be the batch's."""
        self.runner.close()  # first, since the next may need its memory
        for setup in self.fallbacks:
            if not self.fallbacks:  # it has been closed meanwhile
                break
            self._newest = SetupRunner(self.host, setup)
            try:
                outputs = require_finite(await self._newest.sessions.submit(batch))
            except InferenceError:
                self._newest.close()
            else:
                self._move_on(self._newest, cause)
                return outputs
        self.runner = SetupRunner(self.host, self.setup)
        if not self.fallbacks:
            self.runner.close()
        raise cause

    def _move_on(self, runner: SetupRunner[S], cause: BaseException) -> None:
        old, new = self.setup, runner.setup
        names = (old.name, new.name) if old.device == new.device else (old.device, new.device)
        self.host.warn("{} failed, so {} takes over. {}".format(*names, cause))
        self.runner, self.fallbacks = runner, self.fallbacks[self.fallbacks.index(new) + 1 :]
        self.needs_tuning = False  # a GPU that fails today must not lose for good


def _chain(setups: Sequence[S], winner: S | None) -> list[S]:
    """The winner, then each device's first setup and, after one in a lower precision, its first in fp32."""
    defaults: list[S] = []
    for setup in setups:
        earlier = [each.precision for each in defaults if each.device == setup.device]
        if not earlier or (setup.precision == "fp32" and "fp32" not in earlier):
            defaults.append(setup)
    if not winner:
        return defaults
    others = [setup for setup in defaults if setup != winner]
    return [winner, *sorted(others, key=lambda setup: setup.device != winner.device)]
