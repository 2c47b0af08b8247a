"""Choosing forms and keeping to the budget, on real sessions with faults put in."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from pyengine.graph import build_graph
from pyengine.inference import sessions
from pyengine.inference.backend import InferenceError
from pyengine.inference.native.device import LocalSession, reference_setup
from pyengine.inference.native.runtime import Job
from pyengine.inference.sessions import Sessions
from pyengine.model.reader import read_network
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

NET = RandomNetwork()
NETWORK = read_network(NET.binary(), "net")
TUNED_BYTES = build_graph(NETWORK, 9, 9, "tuned").weights.size
PLAIN_BYTES = build_graph(NETWORK, 9, 9, "plain").weights.size


class Device:
    def __init__(self, errors=None, unloadable=()):
        self.errors, self.unloadable = errors or {}, unloadable
        self.worker = ThreadPoolExecutor(1)
        self.open_now, self.opened, self.rows, self.peak = [], [], [], 0

    async def __call__(self, graph):
        await asyncio.sleep(0)
        if graph.form in self.unloadable:
            raise MemoryError
        self.opened.append((graph.form, graph.width))
        self.open_now.append(graph)
        self.peak = max(self.peak, sum(graph.weights.size for graph in self.open_now))
        return Session(self, graph)


class Session:
    def __init__(self, device, graph):
        self.device, self.graph = device, graph
        self.real = LocalSession(Job(reference_setup(1), graph.model, graph.inputs), graph, device.worker)

    def run(self, batch):
        self.device.rows.append(len(batch.spatial))
        return self.spoil(self.real.run(batch))

    async def spoil(self, run):
        return await run + self.device.errors.get(self.graph.form, 0)

    def close(self):
        self.device.open_now.remove(self.graph)
        self.real.close()


def check(pool, *widths):
    """Submit a batch of each width at once, and see that all are right."""
    batches = [random_inputs(width, 9) for width in widths]

    async def run():
        return await asyncio.gather(*map(pool.submit, batches))

    for batch, outputs in zip(batches, asyncio.run(run()), strict=True):
        assert_same_outputs(outputs, NET.outputs(batch))


def test_tuned_form_is_checked_once_and_each_size_loaded_once():
    device = Device()
    pool = Sessions(NETWORK, device, budget=10**9)
    check(pool, 9, 9, 13, 9)
    check(pool, 13, 9)
    assert device.opened == [("plain", 8), ("tuned", 8), ("tuned", 9), ("tuned", 13)]
    pool.close()
    assert device.open_now == []


@pytest.mark.parametrize("error", [0.02, np.nan])
def test_a_form_that_answers_wrongly_is_never_used(error):
    device = Device({"tuned": error})
    pool = Sessions(NETWORK, device, budget=10**9)
    check(pool, 9, 13)
    assert pool.form == "plain"
    assert [width for form, width in device.opened if form == "tuned"] == [8]
    with pytest.raises(InferenceError, match="tuned form gives wrong answers"):
        check(Sessions(NETWORK, device, budget=10**9, form="tuned"), 9)


def test_a_form_that_does_not_fit_is_not_loaded():
    device = Device()
    check(Sessions(NETWORK, device, budget=PLAIN_BYTES), 9)
    assert device.opened == [("plain", 9)]
    with pytest.raises(InferenceError, match=r"plain form failed: it needs .* MB"):
        check(Sessions(NETWORK, device, budget=PLAIN_BYTES - 1), 9)


def test_the_check_keeps_to_the_budget_too():
    """The tuned form is smaller for a tiny board than for the board that it is checked on."""
    device = Device()
    budget = build_graph(NETWORK, 2, 9, "tuned").weights.size
    check(Sessions(NETWORK, device, budget=budget), 2)
    assert device.peak <= budget


def test_a_form_that_fails_to_load_gives_way_to_the_next():
    pool = Sessions(NETWORK, Device(unloadable=["tuned"]), budget=10**9)
    check(pool, 9)
    assert pool.form == "plain"


def test_a_failed_load_is_tried_again():
    device = Device(unloadable=["tuned", "plain"])
    pool = Sessions(NETWORK, device, budget=10**9)
    with pytest.raises(InferenceError, match="out of memory"):
        check(pool, 9)
    device.unloadable = ()
    check(pool, 9)
    assert pool.form == "tuned"


def test_the_longest_unused_size_is_dropped():
    device = Device()
    pool = Sessions(NETWORK, device, budget=2 * PLAIN_BYTES, form="plain")
    for width in (9, 10, 9, 11):
        check(pool, width)
    assert [graph.width for graph in device.open_now] == [9, 11]


def test_sizes_that_compete_for_room_all_get_answers():
    device = Device()
    budget = int(1.5 * TUNED_BYTES)
    check(Sessions(NETWORK, device, budget=budget), 9, 10, 9, 14, 10, 9)
    assert device.peak <= budget


def test_a_batch_starts_before_submit_returns():
    async def run():
        device = Device()
        pool = Sessions(NETWORK, device, budget=10**9, form="plain")
        await pool.prepare(9, 9)
        answer = pool.submit(random_inputs(9, 9))
        assert device.rows == [3]
        await answer

    asyncio.run(run())


def test_a_batch_too_large_for_memory_runs_in_parts(monkeypatch):
    monkeypatch.setattr(sessions, "_WORKING_BYTES", 2 * build_graph(NETWORK, 9, 9, "plain").row_bytes)
    device = Device()
    check(Sessions(NETWORK, device, budget=10**9, form="plain"), 9)
    assert device.rows == [2, 1]


def test_cancelling_one_batch_leaves_the_load_for_others():
    async def run():
        device = Device()
        pool = Sessions(NETWORK, device, budget=10**9, form="plain")
        batch = random_inputs(9, 9)
        first, second = pool.submit(batch), pool.submit(batch)
        await asyncio.sleep(0)
        first.cancel()
        assert_same_outputs(await second, NET.outputs(batch))
        assert device.opened == [("plain", 9)]

    asyncio.run(run())
