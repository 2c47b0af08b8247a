"""The host-neutral tuner, on sessions whose time is made up and whose answers are real."""

import asyncio
import json
from functools import cache, partial

import onnxruntime
import pytest

from pyengine.graph import build_graph
from pyengine.inference import known_answer, tuning
from pyengine.inference.tuning import Activity, Candidate, Choice, Tuner
from pyengine.model.reader import read_network
from tests.random_network import RandomNetwork

NETWORK = read_network(RandomNetwork().binary(), "net")
GRAPH = build_graph(NETWORK, 9, 9, "plain")


class Store:
    text = None

    def load(self):
        return self.text

    def save(self, text):
        self.text = text


class Clock:
    now = 0.0


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    Clock.now = 0.0
    monkeypatch.setattr(tuning, "perf_counter", lambda: Clock.now)
    monkeypatch.setattr(tuning, "_QUIET_SECONDS", 0.001)


@cache
def true_answer():
    options, weights = onnxruntime.SessionOptions(), GRAPH.weights.joined()
    options.add_external_initializers_from_files_in_memory([GRAPH.weights.location], [weights], [len(weights)])
    feeds = GRAPH.feeds(known_answer.question_for(NETWORK.header, GRAPH, 1))
    return onnxruntime.InferenceSession(GRAPH.model, options).run(None, feeds)[0]


class Session:
    def __init__(self, seconds, error):
        self.seconds, self.error = seconds, error

    async def run(self, batch):
        rows = len(batch.spatial)
        Clock.now += self.seconds(rows)
        return true_answer().repeat(rows, 0) + self.error(rows)

    def close(self):
        pass


def candidate(name, seconds, error=lambda rows: 0, precision="fp32"):
    async def open_session(graph):
        if seconds is None:
            raise MemoryError
        return Session(seconds, error)

    return Candidate(name, lambda: GRAPH, open_session, (2, 4, 8, 16), precision)


def per_row(seconds):
    return partial(float.__mul__, seconds)


REFERENCE = candidate("reference", per_row(0.0))
USUAL = candidate("usual", per_row(0.01))


async def after_one_batch():
    activity, batch = Activity(), asyncio.get_running_loop().create_future()
    activity.watch(batch)
    batch.set_result(None)
    return activity


def tune(*candidates, store=None, key="key"):
    async def run():
        return await Tuner(store or Store(), key, candidates).tune(NETWORK.header, REFERENCE, await after_one_batch())

    return asyncio.run(run())


def test_the_winner_is_the_fastest_at_the_smallest_batch_that_fills_it():
    assert tune(USUAL, candidate("wide", lambda rows: 0.002 * max(rows, 8))) == Choice("wide", 8)
    assert Clock.now < 7


def test_a_narrow_lead_changes_nothing():
    assert tune(USUAL, candidate("hardly faster", per_row(0.0095))).name == "usual"


def test_a_lead_that_came_from_a_busy_moment_is_lost_in_the_rematch():
    def at_first_busy(rows):
        return 0.01 * rows * (3 if Clock.now < 1.4 or rows > 4 else 1)

    slower = candidate("slower", per_row(0.015))
    assert tune(candidate("usual", at_first_busy), slower).name == "usual"


def test_a_slow_device_is_not_given_long_batches():
    assert tune(candidate("slow", lambda rows: 0.3 + 0.05 * rows)).batch_size == 2


@pytest.mark.parametrize(
    "faulty",
    [
        candidate("wrong", per_row(0.002), lambda rows: 0.02),
        candidate("not finite", per_row(0.002), lambda rows: float("nan"), "fp16"),
        candidate("wrong at one size", per_row(0.002), lambda rows: rows == 8),
        candidate("unloadable", None),
    ],
    ids=lambda each: each.name,
)
def test_speed_does_not_excuse_a_fault(faulty):
    assert tune(faulty, USUAL).name == "usual"
    assert tune(faulty) is None


def test_half_precision_may_round():
    assert tune(USUAL, candidate("half", per_row(0.005), lambda rows: 0.02, "fp16")).name == "half"


def test_the_winner_is_remembered_beside_others_under_its_own_key():
    store, fast = Store(), candidate("fast", per_row(0.005))
    tune(USUAL, fast, store=store)
    tune(USUAL, store=store, key="other")
    assert Tuner(store, "key", [USUAL, fast]).recall() == Choice("fast", 2)
    assert Tuner(store, "other", [USUAL, fast]).recall() == Choice("usual", 2)
    assert Tuner(store, "new driver", [USUAL, fast]).recall() is None
    assert Tuner(store, "key", [USUAL]).recall() is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"version": 1, "winn',
        "[]",
        "[" * 100_000,
        json.dumps({"version": 1, "winners": 3}),
        json.dumps({"version": 1, "winners": {"key": ["usual", -5]}}),
        json.dumps({"version": 2, "winners": {"key": ["usual", 4]}}),
    ],
    ids=range(7),
)
def test_a_corrupt_or_foreign_memory_is_made_again(text):
    store = Store()
    store.text = text
    assert Tuner(store, "key", [USUAL]).recall() is None
    tune(USUAL, store=store)
    assert Tuner(store, "key", [USUAL]).recall() == Choice("usual", 2)


def test_nothing_runs_before_the_first_batch_or_beside_one_or_after_the_end():
    async def run():
        activity, store = Activity(), Store()
        running = asyncio.ensure_future(Tuner(store, "key", [USUAL]).tune(NETWORK.header, USUAL, activity))
        await asyncio.sleep(0.02)
        activity.watch(asyncio.get_running_loop().create_future())
        await asyncio.sleep(0.02)
        activity.end()
        await asyncio.wait([running])
        assert (running.cancelled(), Clock.now, store.text) == (True, 0, None)

    asyncio.run(run())
