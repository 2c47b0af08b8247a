import asyncio
import contextvars

import pytest

from pyengine.browser import patches
from pyengine.browser.patches import share_turns


class Browser(asyncio.AbstractEventLoop):
    """Runs one callback in each turn, as Pyodide's loop does."""

    def __init__(self):
        self.waiting, self.errors = [], []
        share_turns(self)

    def call_later(self, delay, callback):
        self.waiting.append(callback)

    def get_debug(self):
        return False

    def call_exception_handler(self, context):
        self.errors.append(context["exception"])

    def take_turn(self):
        self.waiting.pop(0)()


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(patches, "monotonic", lambda: now[0])
    return now


def test_callbacks_and_those_that_they_schedule_share_one_turn_in_order(clock):
    loop, ran, name = Browser(), [], contextvars.ContextVar("name")
    context = contextvars.Context()
    context.run(name.set, "in context")
    loop.call_soon(loop.call_soon, ran.append, "last")
    loop.call_soon(ran.append, "cancelled").cancel()
    loop.call_soon(int, "no number")
    loop.call_soon(lambda: ran.append(name.get()), context=context)
    loop.take_turn()
    assert (ran, loop.waiting) == (["in context", "last"], [])
    assert [type(error) for error in loop.errors] == [ValueError]


def test_a_task_that_never_waits_still_lets_the_browser_in(clock):
    def spin():
        clock[0] += 0.0015
        loop.call_soon(spin)

    loop = Browser()
    loop.call_soon(spin)
    loop.take_turn()
    assert (clock[0], len(loop.waiting)) == (0.003, 1)
