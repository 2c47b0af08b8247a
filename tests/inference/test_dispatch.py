"""Several stand-in devices behind one queue. A slow one is held, not timed, so a busy machine changes nothing."""

import asyncio
import json
from dataclasses import replace

import pytest

from pyengine import Game, InferenceError
from pyengine.inference import notes
from pyengine.inference.backend import DeviceInfo
from pyengine.inference.evaluator import Question
from pyengine.protocols.analysis import AnalysisProtocol
from tests.diagrams import play
from tests.stand_in import StandIn, stand_in_engine

GAMES = [play(Game(9), f"{column}{row}") for column in "ABCDEFGH" for row in range(1, 9)]


class Stuck(StandIn):
    """Answers nothing until it is released."""

    def __init__(self):
        super().__init__()
        self.release = asyncio.Event()

    async def _run(self, batch):
        await self.release.wait()
        return await super()._run(batch)


class Failing(StandIn):
    info = DeviceInfo("flaky", "card 1", "fp32", 1, "plain")

    def __init__(self, good_batches):
        super().__init__()
        self.good_batches = good_batches

    async def _run(self, batch):
        self.good_batches -= 1
        if self.good_batches < 0:
            raise InferenceError("CUDA error 700:\nhost -> device copy already failed")
        return await super()._run(batch)


def engine_on(*devices, **settings):
    backend = StandIn()
    backend.devices = devices
    return stand_in_engine(backend, **settings)


def run(work):
    return asyncio.run(asyncio.wait_for(work, 30))


async def evaluate_all(engine):
    return await asyncio.gather(*(engine.evaluator.evaluate(game.position, Question()) for game in GAMES))


async def ask(engine, queries):
    protocol, replies = AnalysisProtocol(engine, engine.config), []
    board = {"rules": "chinese", "komi": 7, "boardXSize": 9, "boardYSize": 9, "maxVisits": 60}
    lines = [json.dumps(board | {"id": str(n), "moves": [["B", f"C{n + 1}"]]}) for n in range(queries)]
    await asyncio.gather(*(protocol.handle(line, replies.append) for line in lines))
    assert sorted(reply["id"] for reply in replies) == [str(n) for n in range(queries)]
    return replies


def test_each_device_takes_batches_of_its_own_size():
    small, large, limited = StandIn(), StandIn(), StandIn()
    small.batch_size, large.batch_size, large.max_batch_size, limited.batch_size = 2, 12, 12, 16
    engine = engine_on(small, large, limited, nnMaxBatchSize=3)
    assert engine.evaluator.capacity == 2 * (2 + 12 + 3)
    run(evaluate_all(engine))
    assert [max(device.batch_sizes) for device in (small, large, limited)] == [3, 12, 3]


@pytest.mark.usefixtures("simulated_time")
def test_the_fast_device_keeps_full_batches_while_the_slow_one_holds_its_own():
    slow, fast = Stuck(), StandIn()
    assert len(run(evaluate_all(engine_on(slow, fast)))) == len(GAMES)
    assert slow.batch_sizes == [4, 4]
    assert fast.batch_sizes[:12] == [4] * 12
    assert sum(fast.batch_sizes) == len(GAMES)


@pytest.mark.parametrize("threads", [2, 8, "auto"])
def test_a_search_never_waits_for_the_slow_device(threads):
    async def search():
        slow, fast = Stuck(), StandIn()
        engine = engine_on(slow, fast, numSearchThreads=threads)
        analysis = await engine.analyze(Game(9), visits=150)  # the slow one is even given the root
        assert 1 <= slow.in_flight <= 2
        slow.release.set()
        await asyncio.sleep(0.01)
        assert slow.in_flight == 0
        return analysis

    assert run(search()).visits == 150


@pytest.mark.usefixtures("simulated_time")
def test_two_devices_of_one_speed_share_the_work():
    first, second = StandIn(delay=0.02), StandIn(delay=0.02)
    run(evaluate_all(engine_on(first, second)))
    assert min(sum(first.batch_sizes), sum(second.batch_sizes)) >= len(GAMES) // 4


@pytest.mark.usefixtures("simulated_time")
def test_the_others_take_over_from_a_device_that_fails(caplog):
    flaky = Failing(good_batches=1)
    engine = engine_on(flaky, StandIn(delay=0.002))
    assert [reply["rootInfo"]["visits"] for reply in run(ask(engine, 4))] == [60] * 4
    assert len(flaky.batch_sizes) <= 3
    assert engine.evaluator.capacity == 8
    # One line, with nothing in it that KaTrain or Lizzie acts on.
    assert caplog.messages == [
        "Warning: flaky on card 1 failed, so the other devices take over. "
        "CUDA fault 700: host > device copy by now failed"
    ]


@pytest.mark.parametrize("path", ["/home/terror/ready.bin", r"C:\My error files\starting\net.bin"])
def test_a_path_in_a_note_stays_as_it_is(caplog, path):
    notes.warn(f"An error in {path}: not ready")
    assert caplog.messages == [f"An fault in {path}: not set"]


class Overflowing(StandIn):
    async def _run(self, batch):
        outputs = await super()._run(batch)
        return replace(outputs, value=outputs.value * float("nan"))


def test_the_others_take_over_from_a_device_whose_numbers_are_not_finite(caplog):
    engine = engine_on(Overflowing(), StandIn(delay=0.002))
    assert len(run(evaluate_all(engine))) == len(GAMES)
    [warning] = caplog.messages
    assert "take over. The network gave a number that is not finite" in warning


def test_when_every_device_fails_every_query_is_told():
    async def fail_then_recover():
        devices = Failing(good_batches=2), Failing(good_batches=3)
        engine = engine_on(*devices)
        assert all("CUDA error 700" in reply["error"] for reply in await ask(engine, 4))
        for device in devices:
            device.good_batches = 1000
        assert all("rootInfo" in reply for reply in await ask(engine, 2))

    run(fail_then_recover())


class Stepped(StandIn):
    """Answers one batch for each step."""

    def __init__(self):
        super().__init__()
        self.steps = asyncio.Semaphore(0)

    async def _run(self, batch):
        await self.steps.acquire()
        return await super()._run(batch)


def test_a_busy_device_waits_for_a_full_batch_and_an_idle_one_does_not():
    async def trickle():
        device, games, asked = Stepped(), iter(GAMES), []
        evaluator = engine_on(device).evaluator

        async def batches_after(answered, added):
            for _ in range(answered):
                device.steps.release()
            asked.extend(evaluator.request(next(games).position, Question(), lambda: None) for _ in range(added))
            for _ in range(20):
                await asyncio.sleep(0)
            return device.batch_sizes

        assert await batches_after(answered=0, added=8) == [4, 4]
        assert await batches_after(answered=1, added=1) == [4, 4]
        assert await batches_after(answered=0, added=3) == [4, 4, 4]
        assert await batches_after(answered=1, added=1) == [4, 4, 4]
        assert await batches_after(answered=1, added=0) == [4, 4, 4, 1]

    run(trickle())
