"""Choosing forms and keeping to the budget, on real sessions with faults put in."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from pyengine.graph import GraphOptions, build_graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.devices import sessions
from pyengine.inference.devices.sessions import Sessions
from pyengine.inference.native.host import LocalSession
from pyengine.inference.native.providers import reference_setup
from pyengine.model.reader import read_network
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

NET = RandomNetwork()
NETWORK = read_network(NET.binary(), "net")
TUNED_BYTES = build_graph(NETWORK, 9, 9, "tuned").weights.size
PLAIN_BYTES = build_graph(NETWORK, 9, 9, "plain").weights.size


class Device:
    def __init__(self, unloadable=()):
        self.unloadable = unloadable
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
        self.real = LocalSession(reference_setup(1), graph, None, device.worker)

    def run(self, batch):
        self.device.rows.append(len(batch.spatial))
        return self.real.run(batch)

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


def sessions_on(device, budget=10**9, forms=("tuned", "plain")):
    graphs = [GraphOptions(form) for form in forms]
    return Sessions(NETWORK, graphs, partial(build_graph, NETWORK), device, budget, sessions.rows_that_fit)


def test_each_size_is_loaded_once():
    device = Device()
    pool = sessions_on(device)
    check(pool, 9, 9, 13, 9)
    check(pool, 13, 9)
    assert device.opened == [("tuned", 9), ("tuned", 13)]
    pool.close()
    assert device.open_now == []


def test_a_form_that_does_not_fit_is_not_loaded():
    device = Device()
    check(sessions_on(device, budget=PLAIN_BYTES), 9)
    assert device.opened == [("plain", 9)]
    with pytest.raises(InferenceError, match=r"plain form failed: it needs .* MB"):
        check(sessions_on(device, budget=PLAIN_BYTES - 1), 9)


def test_a_form_that_fails_to_load_gives_way_to_the_next():
    pool = sessions_on(Device(unloadable=["tuned"]))
    check(pool, 9)
    assert pool.form == "plain"


def test_a_failed_load_is_tried_again():
    device = Device(unloadable=["tuned", "plain"])
    pool = sessions_on(device)
    with pytest.raises(InferenceError, match="out of memory"):
        check(pool, 9)
    device.unloadable = ()
    check(pool, 9)
    assert pool.form == "tuned"


def test_the_longest_unused_size_is_dropped():
    device = Device()
    pool = sessions_on(device, budget=2 * PLAIN_BYTES, forms=["plain"])
    for width in (9, 10, 9, 11):
        check(pool, width)
    assert [graph.width for graph in device.open_now] == [9, 11]


def test_sizes_that_compete_for_room_all_get_answers():
    device = Device()
    budget = int(1.5 * TUNED_BYTES)
    check(sessions_on(device, budget=budget), 9, 10, 9, 14, 10, 9)
    assert device.peak <= budget


def test_a_batch_starts_before_submit_returns():
    async def run():
        device = Device()
        pool = sessions_on(device, forms=["plain"])
        await pool.prepare(9, 9)
        answer = pool.submit(random_inputs(9, 9))
        assert device.rows == [3]
        await answer

    asyncio.run(run())


def test_a_batch_too_large_for_memory_runs_in_parts(monkeypatch):
    monkeypatch.setattr(sessions, "_WORKING_BYTES", 2 * build_graph(NETWORK, 9, 9, "plain").row_bytes)
    device = Device()
    check(sessions_on(device, forms=["plain"]), 9)
    assert device.rows == [2, 1]


def test_cancelling_one_batch_leaves_the_load_for_others():
    async def run():
        device = Device()
        pool = sessions_on(device, forms=["plain"])
        batch = random_inputs(9, 9)
        first, second = pool.submit(batch), pool.submit(batch)
        await asyncio.sleep(0)
        first.cancel()
        assert_same_outputs(await second, NET.outputs(batch))
        assert device.opened == [("plain", 9)]

    asyncio.run(run())
