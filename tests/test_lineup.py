"""The choice of a network, among stand-ins whose speed is given."""

import asyncio
from dataclasses import replace

import pytest

from pyengine.go import Game
from pyengine.lineup import STRONG, Need, NetWithheld
from tests.stand_in import StandIn, stand_in_engine

AREA = 361


def choosing(speeds, names=("b10c384",), device="CPU", first="b6c96", refusal=None):
    """An engine with offers, and the names of those that it opens. A network is timed if `speeds` has it."""
    opened = []

    def engine_of(name):
        backend = StandIn()
        backend.info = replace(backend.info, device=device)
        engine = stand_in_engine(backend)
        engine.name, engine.evaluator.speed = name, lambda _area: speeds.get(name)
        return engine

    async def open_engine(net):
        opened.append(net.name)
        if refusal:
            raise refusal.pop()
        return engine_of(net.name)

    engine = engine_of(first)
    engine.lineup.offer(first, names, open_engine)
    return engine, opened


def chosen(engine, need, times=1):
    async def choose():
        return [await engine.lineup.choose(need, AREA, patience=60) for _ in range(times)][-1]

    return asyncio.run(choose())


def test_a_network_that_was_named_is_the_only_one():
    engine = stand_in_engine()
    assert chosen(engine, Need(1, 1e6)).engine is engine


def test_the_strong_network_is_taken_where_its_cost_leaves_time_for_the_task():
    engine, opened = choosing({"b6c96": 70})
    assert (chosen(engine, Need(31, 5)).engine.name, opened) == ("b6c96", [])
    choice = chosen(engine, Need(29, 5))
    assert (choice.engine.name, choice.visits) == ("b10c384", 10)


def test_its_own_speed_outranks_the_forecast():
    engine, opened = choosing({"b6c96": 700, "b10c384": 0.5})
    assert (chosen(engine, Need(4, 5)).engine.name, opened) == ("b6c96", ["b10c384"])


@pytest.mark.parametrize(
    ("device", "speed", "name"),
    [("CPU", 1000, "b10c384"), ("GPU", 1000, "b11c768"), ("GPU", 20, "b10c512"), ("GPU", 10, "b10c384")],
)
def test_only_a_gpu_with_time_to_spare_goes_on_to_a_larger_network(device, speed, name):
    engine, _ = choosing({"b6c96": 2000, "b10c384": speed}, ["b10c384", "b18c384", "b10c512", "b11c768"], device)
    assert chosen(engine, Need(4, 5), times=2).engine.name == name


def test_a_first_network_from_outside_the_catalogue_is_kept_to():
    engine, opened = choosing({"mine.bin.gz": 1e6}, first="mine.bin.gz")
    assert (chosen(engine, Need(1, 5)).engine, opened, engine.lineup.chooses) == (engine, [], False)


def test_a_failure_is_not_repeated_until_asked_for_but_consent_is_asked_each_time():
    engine, opened = choosing({"b6c96": 700}, refusal=[MemoryError(), NetWithheld()])
    assert (chosen(engine, Need(4, 5), times=4).engine, len(opened)) == (engine, 2)
    assert isinstance(engine.lineup.failures[STRONG.name], MemoryError)
    engine.lineup.try_again()
    assert (chosen(engine, Need(4, 5)).engine.name, engine.lineup.failures) == ("b10c384", {})


def test_closing_frees_every_network():
    engine, _ = choosing({"b6c96": 700})
    strong = chosen(engine, Need(4, 5)).engine
    engine.close()
    assert strong.evaluator.backend.is_broken


@pytest.mark.usefixtures("simulated_time")
def test_an_evaluator_knows_its_speed_once_it_has_worked():
    engine = stand_in_engine(StandIn(delay=0.1), numSearchThreads=1)
    assert engine.evaluator.speed(81) is None
    asyncio.run(engine.analyze(Game(9), visits=6))
    assert engine.evaluator.speed(81) == pytest.approx(10, rel=0.1)
    assert engine.evaluator.speed(162) == pytest.approx(5, rel=0.1)
