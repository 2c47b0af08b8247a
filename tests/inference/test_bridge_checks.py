"""What the browser's back end checks before it trusts a session, and what it does with its memory."""

import asyncio

import pytest

from pyengine.config import Config
from pyengine.graph import GraphOptions, build_graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge import BridgeBackend, BridgeOptions, planning
from pyengine.model.catalogue import CATALOGUE
from tests.inference.browser_hardware import Hardware
from tests.inference.test_bridge import CONVNET, start, started
from tests.random_network import assert_same_outputs, random_inputs

TUNED_BYTES = build_graph(CONVNET, 19, 19, GraphOptions(runs_on="gpu")).weights.size


def sizes_checked(hardware):
    return {run.rows for run in hardware.runs if run.captured}


def test_each_captured_size_is_checked_and_a_larger_batch_runs_in_parts():
    async def answer(hardware):
        backend = await started(hardware, nnMaxBatchSize=2)
        return await backend.submit(random_inputs(19, 19))

    gpu = Hardware()
    assert start(gpu).captures
    assert sizes_checked(gpu) == {1, 4, 8, 16}
    assert_same_outputs(asyncio.run(answer(gpu)), asyncio.run(answer(Hardware(gpu=False))))
    assert [(run.rows, run.captured) for run in gpu.runs[-2:]] == [(2, (1, 2)), (1, (1, 2))]


@pytest.mark.parametrize(("copies", "sizes"), [(1, {16}), (4, {4, 16})])
def test_a_large_network_has_fewer_captured_sizes(monkeypatch, copies, sizes):
    monkeypatch.setattr(planning, "_MOST_WEIGHTS", copies * TUNED_BYTES)
    gpu = Hardware()
    assert start(gpu).info.form == "tuned"
    assert sizes_checked(gpu) == sizes


def wrong_alone(run, answer):
    return answer + (run.rows == 1)


def refusing(run, answer):
    raise RuntimeError("no capture here")


def replaying_its_first_answer():
    firsts = {}
    return lambda run, answer: firsts.setdefault(run.rows, answer)


@pytest.mark.parametrize(
    ("fault", "words"),
    [(wrong_alone, "wrong answers in a batch of 1"), (refusing, "no capture"), (replaying_its_first_answer(), "wrong")],
)
def test_a_gpu_goes_on_without_a_capture_that_fails(fault, words):
    gpu = Hardware()
    gpu.spoil = lambda run, answer: fault(run, answer) if run.captured else answer
    backend = start(gpu)
    assert (backend.info.provider, backend.info.form, backend.captures) == ("webgpu", "tuned", False)
    [warning] = backend.warnings
    assert warning.startswith("WebGPU runs without graph capture")
    assert words in warning


def test_capture_is_not_blamed_for_a_form_that_is_wrong_without_it():
    gpu = Hardware()
    gpu.spoil = lambda run, answer: answer + (run.form == "tuned")
    backend = start(gpu)
    assert (backend.info.form, backend.captures, backend.warnings) == ("plain", True, [])


def test_a_gpu_that_is_wrong_in_every_form_is_caught_by_the_cpu():
    gpu = Hardware()
    gpu.spoil = lambda run, answer: answer + (run.provider == "webgpu")
    with pytest.raises(InferenceError, match=r"tuned form failed: it gives wrong .* plain form failed: it gives wrong"):
        start(gpu, provider="webgpu")


def test_the_capture_setting_is_obeyed_or_warned_about():
    backend = start(gpu := Hardware(), onnxGraphCapture=False)
    assert (backend.captures, backend.warnings, sizes_checked(gpu)) == (False, [], set())
    assert start(Hardware(gpu=False), onnxGraphCapture=True).warnings[0].startswith("onnxGraphCapture has no effect")


def test_a_pass_on_wasm_is_remembered_for_that_file_and_that_software_only():
    def is_checked(sha256):
        cpu.runs.clear()
        assert start(cpu, sha256=sha256).info.form == "tuned"
        return bool(cpu.runs)

    cpu = Hardware(gpu=False)
    assert [is_checked(each) for each in ("a", "a", "b", None, None, "a")] == [True, False, True, True, True, False]
    cpu.software = "a newer browser"
    assert is_checked("a")
    cpu.passed = cpu.passed[:-5]
    assert is_checked("a")
    assert not is_checked(CATALOGUE["b6c96"].sha256)


def test_a_form_that_fails_on_wasm_is_neither_used_nor_remembered():
    cpu = Hardware(gpu=False)
    cpu.spoil = lambda run, answer: answer + (run.form == "tuned")
    assert (start(cpu, sha256="a").info.form, cpu.passed) == ("plain", None)


def test_two_networks_share_the_memory_that_one_would_have():
    async def lanes(networks):
        backend = BridgeBackend(
            CONVNET, Hardware(gpu=False, cores=16, memory=2**32), Config(), BridgeOptions(networks=networks)
        )
        await backend.start()
        return backend.lanes

    assert [asyncio.run(lanes(networks)) for networks in (1, 2)] == [10, 5]
