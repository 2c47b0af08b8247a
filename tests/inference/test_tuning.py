"""The tuner, on devices whose time is made up and whose answers are real."""

import asyncio
import json
from dataclasses import replace

import pytest

from pyengine.inference.devices import activity, tuning
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.device import FallbackDevice
from tests.inference.fake_host import FakeHost, setup
from tests.random_network import random_inputs

BATCH = random_inputs(9, 9)
USUAL, OTHER = setup("usual"), setup("other")


@pytest.fixture
def host(monkeypatch):
    """Its other device is twice as fast as the usual one."""
    host = FakeHost([USUAL, OTHER], seconds=lambda run: run.rows * (0.01 if run.device == "usual" else 0.005))
    monkeypatch.setattr(tuning, "perf_counter", lambda: host.clock)
    monkeypatch.setattr(activity, "_QUIET_SECONDS", 0.001)
    return host


def tune(host):
    """The device and batch size with which the next start begins."""

    async def run():
        device = FallbackDevice(host, Activity())
        await device.submit(BATCH)
        await device.tune()
        device.close()

    asyncio.run(run())
    assert host.open_now == []
    return at_start(host)


def at_start(host):
    device = FallbackDevice(host, Activity())
    return None if device.needs_tuning else (device.setup.device, device.batch_size)


def test_the_winner_is_the_fastest_at_the_smallest_batch_that_fills_it(host):
    host.seconds = lambda run: 0.01 * run.rows if run.device == "usual" else 0.002 * max(run.rows, 8)
    assert tune(host) == ("other", 8)
    assert host.clock < 7


def test_a_narrow_lead_changes_nothing(host):
    host.seconds = lambda run: run.rows * (0.01 if run.device == "usual" else 0.0095)
    assert tune(host) == ("usual", 2)


def test_a_lead_that_came_from_a_busy_moment_is_lost_in_the_rematch(host):
    def seconds(run):
        is_busy = host.clock < 1.4 or run.rows > 4
        return run.rows * (0.015 if run.device == "other" else 0.03 if is_busy else 0.01)

    host.seconds = seconds
    assert tune(host)[0] == "usual"


@pytest.mark.parametrize("has_fixed_batch", [False, True])
def test_a_slow_device_is_not_given_long_batches(host, has_fixed_batch):
    host.setups, host.seconds = [replace(USUAL, has_fixed_batch=has_fixed_batch)], lambda run: 0.3 + 0.05 * run.rows
    assert tune(host) == ("usual", 2)


def refuse(run, answer):
    raise MemoryError


FAULTS = {
    "wrong": lambda run, answer: answer + 0.02,
    "not finite": lambda run, answer: answer * float("nan"),
    "wrong at one size": lambda run, answer: answer + (run.rows == 8),
    "failing": refuse,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_speed_does_not_excuse_a_fault(host, fault):
    host.spoil = lambda run, answer: FAULTS[fault](run, answer) if run.device == "other" else answer
    assert tune(host) == ("usual", 2)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_device_in_use_that_fails_one_tuning_does_not_lose_for_good(host, fault):
    host.setups = [OTHER, USUAL]
    host.spoil = lambda run, answer: FAULTS[fault](run, answer) if run.device == "other" and run.is_trial else answer
    assert tune(host) is None
    host.spoil = lambda run, answer: answer
    assert tune(host) == ("other", 2)


def test_half_precision_may_round(host):
    host.setups = [USUAL, setup("other", precision="fp16")]
    host.spoil = lambda run, answer: answer + 0.02 * (run.precision == "fp16")
    assert tune(host)[0] == "other"


def test_every_device_is_timed_however_long_the_others_took_to_load(host, monkeypatch):
    monkeypatch.setattr(tuning, "_LOADING_SECONDS", -1)
    host.setups = [USUAL, setup("usual", "tuned"), OTHER]
    assert tune(host)[0] == "other"
    assert "tuned" not in {run.form for run in host.runs}


def test_a_winner_that_fails_later_falls_back_on_its_devices_default_first(host):
    host.setups = [USUAL, OTHER, setup("other", "tuned")]
    host.seconds = lambda run: run.rows * (0.002 if run.form == "tuned" else 0.01)
    tune(host)
    device = FallbackDevice(host, Activity())
    assert (device.setup.name, device.fallbacks) == ("other, fp32, tuned form", [OTHER, USUAL])


def test_the_winner_is_remembered_beside_others_under_its_own_key(host):
    tune(host)
    host.driver = "2"
    assert at_start(host) is None
    host.seconds = lambda run: 0.01 * run.rows
    assert tune(host) == ("usual", 2)
    host.driver = "1"
    assert at_start(host) == ("other", 2)


DAMAGE = [
    lambda text: "",
    lambda text: text[:-9],
    lambda text: "[]",
    lambda text: "[" * 100_000,
    lambda text: json.dumps({"version": 1, "winners": 3}),
    lambda text: text.replace("other", "gone"),
    lambda text: json.dumps(json.loads(text) | {"version": 2}),
]


@pytest.mark.parametrize("damage", DAMAGE, ids=range(len(DAMAGE)))
def test_a_corrupt_or_foreign_memory_is_made_again(host, monkeypatch, damage):
    monkeypatch.setattr(tuning, "_TIMING_SECONDS", 0.01)
    tune(host)
    host.tunings.text = damage(host.tunings.text)
    assert at_start(host) is None
    assert tune(host) == ("other", 2)


def test_nothing_runs_before_the_first_batch_or_beside_one_or_after_the_end(host):
    async def run():
        busy = Activity()
        device = FallbackDevice(host, busy)
        running = asyncio.ensure_future(device.tune())
        await asyncio.sleep(0.02)
        busy.watch(asyncio.get_running_loop().create_future())
        await asyncio.sleep(0.02)
        device.close()
        await asyncio.wait([running])
        assert (running.cancelled(), host.runs, host.tunings.text) == (True, [], None)

    asyncio.run(run())


def test_an_engine_that_never_rests_takes_turns_with_the_tuner(host, monkeypatch):
    monkeypatch.setattr(activity, "_QUIET_SECONDS", 3600)
    monkeypatch.setattr(activity, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(tuning, "_TIMING_SECONDS", 0.1)

    async def run():
        device = FallbackDevice(host, Activity())
        await device.submit(BATCH)
        tuned = asyncio.ensure_future(device.tune())
        while not tuned.done():
            await asyncio.gather(device.submit(BATCH), device.submit(BATCH))

    asyncio.run(run())
    assert at_start(host) == ("other", 2)
    trials = [at for at, run in enumerate(host.runs) if run.is_trial]
    assert trials[-1] - trials[0] > 1.5 * len(trials), "the engine must go on meanwhile"
