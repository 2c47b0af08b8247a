"""What the browser's back end decides, on hardware that no test machine has."""

import asyncio
import json

import numpy as np
import pytest

from pyengine import AsyncEngine, Game
from pyengine.config import Config, ConfigError
from pyengine.graph import build_graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge import BridgeBackend, BridgeOptions
from pyengine.inference.devices import activity, tuning
from pyengine.model.reader import read_network
from tests.inference.browser_hardware import Hardware
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

CONVNET = read_network(RandomNetwork(blocks=["ordinary"]).binary(), "convnet")
TRANSFORMER = read_network(RandomNetwork(blocks=["attention", "ffn"]).binary(), "transformer")
BATCH = random_inputs(19, 19)


async def started(hardware, network=CONVNET, provider="auto", sha256=None, **settings):
    backend = BridgeBackend(network, hardware, Config(settings), BridgeOptions(provider, sha256=sha256))
    await backend.start()
    return backend


def start(hardware, **options):
    return asyncio.run(started(hardware, **options))


def in_use(backend):
    return backend.info.provider, backend.info.precision, backend.info.form, backend.batch_size


def half_is_quickest(run):
    """Each batch has a cost of its own, up to 32 rows."""
    speed = (0.1 if run.provider == "wasm" else 1) * (2 if run.precision == "fp16" else 1)
    return max(run.rows, 32) * (1 if run.form == "plain" else 1.5) / speed / 1000


def overflowing(run, answer):
    return answer * np.nan if run.precision == "fp16" and run.rows == len(BATCH.spatial) else answer


@pytest.fixture
def tune(monkeypatch):
    """Starts a back end, runs a batch, and lets it tune."""
    monkeypatch.setattr(activity, "_QUIET_SECONDS", 0.002)
    monkeypatch.setattr(tuning, "_TIMING_SECONDS", 0.001)

    async def session(hardware, **options):
        monkeypatch.setattr(tuning, "perf_counter", lambda: hardware.clock)
        backend = await started(hardware, **options)
        await backend.submit(BATCH)
        await asyncio.wait([task := asyncio.ensure_future(backend.tune())])
        assert task.cancelled() or task.exception() is None
        return backend

    return lambda hardware, **options: asyncio.run(session(hardware, **options))


@pytest.fixture
def gpu():
    hardware = Hardware()
    hardware.seconds = half_is_quickest
    return hardware


@pytest.mark.parametrize(("setting", "precision"), [("true", "fp16"), ("false", "fp32"), ("auto", "fp32")])
def test_info_gives_the_precision_that_runs(gpu, setting, precision):
    backend = start(gpu, useFP16=setting)
    assert (backend.info.precision, backend.warnings) == (precision, [])
    assert {run.precision for run in gpu.runs if run.provider == "webgpu"} == {precision}


@pytest.mark.parametrize(
    ("lack", "cause"), [({"half": False}, "the adapter acme lacks it"), ({"gpu": False}, "WebGPU is not in use")]
)
def test_half_precision_without_the_feature_is_refused(lack, cause):
    with pytest.raises(ConfigError, match=f"useFP16 = true needs WebGPU with shader-f16, and {cause}"):
        start(Hardware(**lack), useFP16=True)


@pytest.mark.parametrize(
    ("network", "settings", "unheeded"),
    [
        (CONVNET, {"onnxSkipScale8": False}, []),
        (CONVNET, {"onnxTransformerNHWC": False}, ["onnxTransformerNHWC"]),
        (TRANSFORMER, {"onnxSkipScale8": False}, ["onnxSkipScale8"]),
        (TRANSFORMER, {"onnxTransformerNHWC": False}, []),
        (TRANSFORMER, {"onnxTransformerNHWC": False, "onnxGraphForm": "tuned"}, ["onnxGraphForm"]),
    ],
)
def test_a_graph_setting_keeps_the_answers_or_is_warned_about(network, settings, unheeded):
    async def answer(**settings):
        backend = await started(Hardware(gpu=False), network, **settings)
        return await backend.submit(BATCH), backend.warnings

    outputs, warnings = asyncio.run(answer(**settings))
    assert [warning.split()[0] for warning in warnings] == unheeded
    assert_same_outputs(outputs, asyncio.run(answer())[0])


def test_the_winner_is_used_from_the_next_start_and_not_sought_again(gpu, tune):
    assert in_use(tune(gpu)) == ("webgpu", "fp32", "tuned", 16)
    assert [workers.is_closed for workers in gpu.opened] == [False] + [True] * 20
    gpu.opened.clear()
    assert in_use(tune(gpu)) == ("webgpu", "fp16", "plain", 32)
    assert len(gpu.opened) == 1


@pytest.mark.parametrize(("capture", "at_once"), [(False, 32), ("auto", 16)])
def test_a_better_batch_size_is_used_at_once_unless_sizes_were_captured(gpu, tune, capture, at_once):
    settings = {"useFP16": False, "onnxGraphForm": "tuned", "onnxGraphCapture": capture}
    assert tune(gpu, **settings).batch_size == at_once
    assert {run.captured for run in gpu.runs if run.rows == 64} == {(64,) if capture else ()}
    assert start(gpu, **settings).batch_size == 32


@pytest.mark.parametrize(("provider", "winner"), [("auto", "wasm"), ("webgpu", "webgpu")])
def test_a_slow_gpu_loses_only_under_auto(tune, provider, winner):
    hardware = Hardware(half=False)
    hardware.seconds = lambda run: run.rows * (0.01 if run.provider == "webgpu" else 0.002)
    tune(hardware, provider=provider)
    assert start(hardware, provider=provider).info.provider == winner
    assert {run.precision for run in hardware.runs} == {"fp32"}


def test_a_quick_candidate_that_answers_wrongly_loses(gpu, tune):
    gpu.spoil = lambda run, answer: answer + 5 * (run.precision == "fp16")
    tune(gpu)
    assert in_use(start(gpu)) == ("webgpu", "fp32", "plain", 32)


def test_explicit_settings_are_not_tuned(gpu, tune):
    settings = {"useFP16": False, "nnMaxBatchSize": 5}
    tune(gpu, **settings)
    assert {run.precision for run in gpu.runs} == {"fp32"}
    assert max(run.rows for run in gpu.runs) == 5
    assert in_use(start(gpu, **settings)) == ("webgpu", "fp32", "plain", 5)


def test_tuning_can_be_turned_off_with_what_it_remembers(gpu, tune):
    tune(gpu, onnxAutoTune=False)
    assert (gpu.stored, len(gpu.opened)) == (None, 1)
    tune(gpu)
    assert in_use(start(gpu, onnxAutoTune=False)) == ("webgpu", "fp32", "tuned", 16)


@pytest.mark.parametrize("damage", ["cut off", "other version", "other browser"])
def test_a_stale_or_corrupt_memory_is_made_again(gpu, tune, damage):
    tune(gpu)
    if damage == "other browser":
        gpu.software = "a newer browser"
    else:
        gpu.stored = gpu.stored[:-9] if damage == "cut off" else json.dumps(json.loads(gpu.stored) | {"version": 0})
    assert tune(gpu).info.precision == "fp32"
    assert start(gpu).info.precision == "fp16"


def test_tuning_waits_while_the_other_network_is_busy(gpu, monkeypatch):
    async def session():
        main = await started(gpu)
        human = BridgeBackend(CONVNET, gpu, Config(), BridgeOptions(), beside=main)
        await human.start()
        await main.submit(BATCH)
        answer = asyncio.get_running_loop().create_future()
        gpu.opened[1].run = lambda *_: answer
        batch, task = human.submit(BATCH), asyncio.ensure_future(main.tune())
        await asyncio.sleep(0.1)
        assert len(gpu.opened) == 2
        answer.set_result(np.zeros(3 * build_graph(CONVNET, 19, 19, "tuned").columns))
        await batch
        while len(gpu.opened) == 2:
            assert not task.done()
            await asyncio.sleep(0.01)
        task.cancel()

    monkeypatch.setattr(activity, "_QUIET_SECONDS", 0.002)
    asyncio.run(session())


def test_there_is_no_tuning_without_memory_for_another_worker(tune):
    hardware = Hardware(gpu=False, cores=16, memory=2**30)
    assert tune(hardware).lanes == 5
    assert (hardware.stored, len(hardware.opened)) == (None, 1)


def test_two_candidates_are_open_at_once_only_if_both_fit(tune):
    hardware = Hardware(gpu=False, cores=4, memory=2**30)  # room for five workers
    hardware.seconds = half_is_quickest
    open_at_once = []
    hardware.spoil = lambda run, answer: open_at_once.append(sum(not w.is_closed for w in hardware.opened)) or answer
    tune(hardware)
    assert max(open_at_once) == 2  # the engine's four, and one more


def test_a_gpu_that_is_lost_while_it_is_timed_does_not_lose_for_good(gpu, tune):
    def lost(run, answer):
        if run.provider == "webgpu" and len(gpu.opened) > 1:
            raise RuntimeError("the GPU was lost")
        return answer

    gpu.spoil = lost
    tune(gpu)
    assert gpu.stored is None
    assert all(workers.is_closed for workers in gpu.opened[1:])


def test_an_overflow_under_auto_is_retried_in_fp32(gpu, tune):
    async def overflow():
        backend = await started(gpu)
        assert backend.info.precision == "fp16"
        answers = await asyncio.gather(backend.submit(BATCH), backend.submit(BATCH))
        return backend, answers, await backend.submit(BATCH)

    tune(gpu)
    gpu.spoil = overflowing
    backend, answers, in_fp32 = asyncio.run(overflow())
    assert (backend.info.provider, backend.info.precision) == ("webgpu", "fp32")
    [warning] = backend.warnings
    assert "fp16" in warning
    assert "not finite" in warning
    for answer in answers:
        assert_same_outputs(answer, in_fp32)


def test_an_overflow_in_half_precision_that_was_asked_for_is_an_error(gpu):
    async def overflow():
        engine = AsyncEngine(await started(gpu, useFP16=True))
        gpu.spoil = lambda run, answer: answer * np.nan
        await engine.analyze(Game(19), visits=1)

    with pytest.raises(InferenceError, match="not finite"):
        asyncio.run(overflow())
