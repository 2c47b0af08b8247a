"""An analysis that is read slowly, or abandoned."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from pyengine import Engine, Game, InferenceError
from tests.stand_in import StandIn, stand_in_engine
from tests.waiting import wait_until

UNFINISHED_SCRIPT = """
from pyengine import Game, blocking
from tests.stand_in import StandIn, stand_in_engine

blocking.open_engine = lambda *_, **__: stand_in_engine(StandIn(delay=0.01))
updates = blocking.Engine().analysis(Game(9), every=0.01)
next(updates)
"""


async def read_slowly(backend, meanwhile):
    """The visits of each update, where the search ends while the first is being read."""
    visits = []
    async for update in stand_in_engine(backend).analysis(Game(9), visits=60, every=0):
        visits.append(update.visits)
        meanwhile()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
    return visits


@pytest.mark.usefixtures("simulated_time")
def test_a_slow_reader_gets_the_last_update():
    first, last = asyncio.run(read_slowly(StandIn(), lambda: None))
    assert first < last == 60


@pytest.mark.usefixtures("simulated_time")
def test_a_slow_reader_hears_that_the_device_failed():
    backend = StandIn()
    with pytest.raises(InferenceError):
        asyncio.run(read_slowly(backend, backend.close))


def test_a_script_can_end_with_an_analysis_unfinished():
    subprocess.run([sys.executable, "-c", UNFINISHED_SCRIPT], cwd=Path(__file__).parents[1], timeout=120, check=True)


def test_an_abandoned_analysis_can_be_collected_on_the_engines_thread(monkeypatch):
    class Dropping(StandIn):
        def submit(self, batch):
            if held:
                held.clear()
                released.append(True)
            return super().submit(batch)

    held, released = [], []
    monkeypatch.setattr("pyengine.blocking.open_engine", lambda *_, **__: stand_in_engine(Dropping(delay=0.01)))
    engine = Engine()
    waiting = [engine.analysis(Game(9), every=0.01)]
    next(waiting[0])
    held, waiting = waiting, None
    wait_until(lambda: released)
    assert engine.analyze(Game(5), visits=5).visits == 5
    engine.close()
