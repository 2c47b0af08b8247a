import asyncio
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from pyengine.config import Config
from pyengine.inference.backend import InferenceError
from pyengine.inference.native import NativeBackend
from pyengine.inference.native.providers import plan_session
from pyengine.inference.native.runtime import Runner
from pyengine.model.reader import read_network
from pyengine.system import machine
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

NET = RandomNetwork(metadata=True)
NETWORK = read_network(NET.binary(), "net")
BATCH = random_inputs(9, 9, metadata=True)


@pytest.fixture
def backend():
    with closing(NativeBackend(NETWORK)) as backend:
        yield backend


def test_info_says_what_is_in_use(backend):
    assert (backend.info.provider, backend.info.threads) == ("cpu", machine.allowed_cores())
    with closing(NativeBackend(NETWORK, Config({"onnxGraphForm": "plain", "onnxNumThreads": 3}))) as other:
        assert (other.info.form, other.info.threads) == ("plain", 3)


@pytest.mark.parametrize(("threads", "lanes", "per_run"), [(1, 1, 1), (2, 2, 1), (4, 4, 1), (16, 4, 13)])
def test_threads_take_a_batch_each_and_the_rest_help(threads, lanes, per_run):
    with closing(NativeBackend(NETWORK, Config({"onnxNumThreads": threads}))) as backend:
        device = backend.devices[0]
        assert (device.lanes, plan_session(device.setup, {}, None).threads) == (lanes, per_run)


def test_lanes_run_at_the_same_time_and_keep_their_answers_apart(monkeypatch):
    meeting, run = threading.Barrier(3, timeout=30), Runner.run

    def run_together(runner, feeds):
        if feeds["InputSpatial"].shape[-1] == 9:
            meeting.wait()
        return run(runner, feeds)

    async def evaluate(device):
        await device.submit(random_inputs(8, 8, metadata=True))  # the known answer is checked on the first board
        return await asyncio.gather(*map(device.submit, batches))

    monkeypatch.setattr(Runner, "run", run_together)
    batches = [random_inputs(9, 9, rows, metadata=True) for rows in range(1, 7)]
    with closing(NativeBackend(NETWORK, Config({"onnxNumThreads": 3}))) as backend:
        for batch, outputs in zip(batches, asyncio.run(evaluate(backend.devices[0])), strict=True):
            assert_same_outputs(outputs, NET.outputs(batch))


@pytest.mark.parametrize(
    ("setting", "cause"), [({"onnxGraphForm": "fast"}, "fast"), ({"onnxNumThreads": 0}, "Threads")]
)
def test_bad_settings_are_refused(setting, cause):
    with pytest.raises(ValueError, match=cause):
        NativeBackend(NETWORK, Config(setting))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"metadata": None}, "InputMeta"),
        ({"globals": BATCH.globals[:, :5]}, "could not be evaluated"),
    ],
)
def test_a_failed_batch_is_an_error_and_the_next_works(backend, change, cause, capfd):
    async def run():
        with pytest.raises(InferenceError, match=cause):
            await backend.devices[0].submit(replace(BATCH, **change))
        assert_same_outputs(await backend.devices[0].submit(BATCH), NET.outputs(BATCH))

    asyncio.run(run())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("loaded", [False, True])
def test_closing_settles_every_batch(backend, loaded, caplog):
    async def run():
        if loaded:
            await backend.devices[0].submit(BATCH)
        answers = [backend.devices[0].submit(BATCH) for _ in range(20)]
        await asyncio.sleep(0)
        backend.close()
        for answer in [*answers, backend.devices[0].submit(BATCH)]:
            with pytest.raises(InferenceError, match="closed"):
                await answer

    asyncio.run(run())
    assert not caplog.records


@pytest.mark.parametrize(
    ("files", "limited"),
    [
        ({"cpu.max": "50000 100000", "memory.max": "1000"}, True),
        ({"cpu/cpu.cfs_quota_us": "100", "cpu/cpu.cfs_period_us": "100", "memory/memory.limit_in_bytes": "1000"}, True),
        ({"cpu.max": "max 100000", "memory.max": "max"}, False),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
    ],
)
def test_a_containers_limits_are_obeyed(files, limited, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_CGROUP", tmp_path)
    unlimited = machine.allowed_cores(), machine.allowed_memory()
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert (machine.allowed_cores(), machine.allowed_memory()) == ((1, 1000) if limited else unlimited)
