"""A simulated clock, for tests whose outcome would otherwise depend on how fast or how busy the machine is."""

import asyncio
import selectors
import sys
import time

_TICK = 1e-4  # seconds for each reading, so that work takes time too


class SimulatedClock:
    """Time passes only as it is read, and as an event loop waits, which then takes no real time."""

    def __init__(self):
        self.now = 0.0

    def read(self):
        self.now += _TICK
        return self.now

    def install(self, monkeypatch):
        """Give it to pyengine's modules, and to every event loop that is made from now on."""
        for name, module in list(sys.modules.items()):
            if name.startswith("pyengine.") and vars(module).get("monotonic") is time.monotonic:
                monkeypatch.setattr(module, "monotonic", self.read)
        for module in (asyncio, asyncio.events):
            monkeypatch.setattr(module, "new_event_loop", self._new_loop)

    def _new_loop(self):
        clock = self

        class Skipping(selectors.DefaultSelector):
            def select(self, timeout=None):
                ready = super().select(None if timeout is None else 0)
                clock.now += 0 if ready else timeout or 0
                return ready

        loop = asyncio.SelectorEventLoop(Skipping())
        loop.time = self.read
        return loop
