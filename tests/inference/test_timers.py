import asyncio

import pytest

from pyengine.browser.patches import drop_cancelled_timers


class Browser(asyncio.AbstractEventLoop):
    """Keeps every timer until its time, as Pyodide's loop does."""

    def __init__(self):
        self.now, self.timers = 0.0, []
        drop_cancelled_timers(self)

    def time(self):
        return self.now

    def get_debug(self):
        return False

    def call_later(self, delay, callback, *args, context=None):
        self.timers.append((self.now + delay, handle := asyncio.Handle(callback, args, self, context)))
        return handle

    def pass_time(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer[0] <= end]:
            self.now, handle = first = min(due, key=lambda timer: timer[0])
            self.timers.remove(first)
            if not handle.cancelled():
                handle._run()
        self.now = end


@pytest.mark.parametrize("delay", [0, 0.25, 1, 2.5, 600])
def test_a_timer_goes_off_once_and_on_time(delay):
    loop, calls = Browser(), []
    loop.call_later(delay, lambda name: calls.append((name, loop.now)), "alarm")
    loop.pass_time(1000)
    assert (calls, loop.timers) == ([("alarm", delay)], [])


@pytest.mark.parametrize("delay", [4, 86_400, float("inf")])
def test_a_cancelled_timer_is_gone_within_a_second(delay):
    loop, calls = Browser(), []
    timer = loop.call_later(delay, calls.append, "alarm")
    loop.pass_time(3.5)
    timer.cancel()
    loop.pass_time(1)
    assert (calls, loop.timers) == ([], [])
