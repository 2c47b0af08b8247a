"""Checking a setup and falling back to another, as every host gets them."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest

from pyengine.inference.backend import InferenceError
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.device import FallbackDevice
from tests.inference.fake_host import NET, FakeHost, setup
from tests.random_network import assert_same_outputs, random_inputs

BATCH = random_inputs(9, 9)
GPU, CPU = setup("GPU"), setup("CPU", "tuned", has_free_form=True)


def with_device(host, use):
    async def run():
        device = FallbackDevice(host, Activity())
        await device.start()
        return await use(device) or device

    return asyncio.run(run())


def answers(*widths):
    async def use(device):
        batches = [random_inputs(width, 9) for width in widths]
        for batch, outputs in zip(batches, await asyncio.gather(*map(device.submit, batches)), strict=True):
            assert_same_outputs(outputs, NET.outputs(batch))

    return use


def lose_the_gpu(run, answer):
    if run.device == "GPU" and run.rows == len(BATCH.spatial):
        raise RuntimeError("the GPU was lost")
    return answer


def test_a_gpu_is_checked_on_every_board_and_the_cpu_once():
    for first, widths in [(GPU, [9, 13]), (CPU, [9])]:
        with_device(host := FakeHost([first]), answers(9, 13, 9))
        assert [run.width for run in host.runs if run.device == "reference"] == widths


@pytest.mark.parametrize("error", [0.02, np.nan])
def test_a_form_that_answers_wrongly_is_never_used(error):
    host = FakeHost([CPU], spoil=lambda run, answer: answer + (error if run.form == "tuned" else 0))
    assert with_device(host, answers(9, 13)).runner.sessions.form == "plain"
    assert [run.width for run in host.runs if run.form == "tuned"] == [9]
    host.setups = [replace(CPU, has_free_form=False)]
    with pytest.raises(InferenceError, match="tuned form failed: it gives wrong answers"):
        with_device(host, answers(9))


def test_a_device_that_is_wrong_at_the_start_gives_way():
    host = FakeHost([GPU, CPU], spoil=lambda run, answer: answer + (run.device == "GPU" and run.rows == 2))
    assert with_device(host, answers(9)).setup == CPU
    assert host.warnings[0].startswith("GPU failed, so CPU takes over.")
    assert [workers.setup for workers in host.open_now] == [CPU]


def test_every_batch_in_flight_on_a_lost_device_is_answered_by_the_next():
    host = FakeHost([GPU, CPU], spoil=lose_the_gpu)
    assert with_device(host, answers(9, 9, 9, 9)).setup == CPU
    assert len(host.warnings) == 1
    assert [workers.setup for workers in host.open_now] == [CPU]


def test_half_precision_gives_way_to_fp32_on_the_same_device():
    def overflow(run, answer):
        return answer * np.nan if run.precision == "fp16" and run.rows == len(BATCH.spatial) else answer

    host = FakeHost([setup("GPU", precision="fp16"), setup("GPU", "tuned", "fp16"), GPU, CPU], spoil=overflow)
    assert with_device(host, answers(9, 9)).setup == GPU


def test_a_batch_that_nothing_can_run_does_not_cost_the_device():
    async def use(device):
        bad = replace(BATCH, globals=BATCH.globals * np.nan)
        failed, good = await asyncio.gather(device.submit(bad), device.submit(BATCH), return_exceptions=True)
        assert "not finite" in str(failed)
        assert_same_outputs(good, NET.outputs(BATCH))

    host = FakeHost([GPU, CPU])
    assert (with_device(host, use).setup, host.warnings) == (GPU, [])


@pytest.mark.parametrize("hanging", ["GPU", "CPU"])
def test_closing_settles_the_batches_of_a_device_that_hangs(hanging):
    async def use(device):
        never = asyncio.get_running_loop().create_future()
        host.spoil = lambda run, answer: never if run.device == hanging else lose_the_gpu(run, answer)
        batches = [device.submit(BATCH) for _ in range(3)]
        while host.runs[-1].device != hanging or len(host.runs) <= before:
            await asyncio.sleep(0)
        device.close()
        outcomes = await asyncio.gather(*batches, return_exceptions=True)
        assert all(isinstance(outcome, InferenceError) for outcome in outcomes)

    host, before = FakeHost([GPU, CPU]), 3
    with_device(host, use)
    assert host.open_now == []
