"""Choosing and leaving the GPU. The software adapter stands in for hardware, under another name."""

import pytest

from tests.browser.engines import (
    KEEPING_DEVICES,
    POSING_AS_HARDWARE,
    analyze,
    find_worker,
    open_api,
    start_engine,
    start_failure,
    with_prelude,
)
from tests.random_network import RandomNetwork

COMPUTING_NOTHING = "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}"

PLAIN = {"onnxGraphForm": "plain"}


@pytest.mark.slow
def test_auto_does_not_take_the_software_adapter(webgpu_page, site_url):
    open_api(webgpu_page, site_url)
    assert webgpu_page.evaluate("navigator.gpu.requestAdapter().then(Boolean)")
    info = start_engine(webgpu_page, threads=1)
    assert (info["provider"], info["warnings"]) == ("wasm", [])


@pytest.mark.slow
def test_auto_leaves_a_gpu_that_answers_wrongly(webgpu_page, serve_site, built_site):
    files = with_prelude(built_site, "engine", POSING_AS_HARDWARE)
    open_api(webgpu_page, serve_site(files=files | with_prelude(built_site, "inference", COMPUTING_NOTHING)))
    info = start_engine(webgpu_page, threads=1, config=PLAIN)
    assert info["provider"] == "wasm"
    assert "gives wrong answers" in info["warnings"][0]
    assert analyze(webgpu_page)[0]["moveInfos"]


@pytest.mark.slow
def test_an_explicit_gpu_that_answers_wrongly_is_refused(webgpu_page, serve_site, built_site):
    open_api(webgpu_page, serve_site(files=with_prelude(built_site, "inference", COMPUTING_NOTHING)))
    assert "gives wrong answers" in start_failure(webgpu_page, provider="webgpu")


@pytest.mark.slow
def test_an_explicit_gpu_that_is_lost_is_an_error(webgpu_page, serve_site, built_site):
    open_api(webgpu_page, serve_site(files=with_prelude(built_site, "inference", KEEPING_DEVICES)))
    start_engine(webgpu_page, provider="webgpu", config=PLAIN)
    find_worker(webgpu_page, "inference").evaluate("gpuDevice.destroy()")
    assert "the GPU was lost" in webgpu_page.evaluate("failure(() => all(engine.analyze(query)))")


@pytest.mark.slow
def test_auto_takes_hardware_and_goes_on_with_wasm_when_it_is_lost(webgpu_page, serve_site, built_site):
    # Software is too slow for the batches that hardware is checked with, unless the network is tiny.
    files = with_prelude(built_site, "engine", POSING_AS_HARDWARE) | {
        "tiny.bin": RandomNetwork(blocks=["ordinary"]).binary()
    }
    open_api(webgpu_page, serve_site(files=files | with_prelude(built_site, "inference", KEEPING_DEVICES)))
    info = start_engine(webgpu_page, net="tiny.bin", config={"nnMaxBatchSize": 2})
    assert (info["provider"], info["device"], info["threads"]) == ("webgpu", "acme mark 2", 1), info["warnings"]
    assert info["graphCapture"]
    lose_during_next_batch = "() => { gpuDevice.queue.submit = () => gpuDevice.destroy(); }"
    find_worker(webgpu_page, "inference").evaluate(lose_during_next_batch)
    assert analyze(webgpu_page, boardXSize=19, boardYSize=19)[0]["rootInfo"]["visits"] >= 8
    info = webgpu_page.evaluate("engine.info")
    assert (info["provider"], info["graphCapture"]) == ("wasm", False)
    assert "WebGPU failed" in info["warnings"][0]


def _start_on_a_gpu(page, site):
    return start_engine(open_api(page, site), net="tiny.bin", config={"nnMaxBatchSize": 2})


@pytest.mark.slow
def test_after_a_crash_on_the_gpu_the_next_visit_takes_wasm(webgpu_page, serve_site, built_site):
    tiny = {"tiny.bin": RandomNetwork(blocks=["ordinary"]).binary()}
    site, context = serve_site(files=with_prelude(built_site, "engine", POSING_AS_HARDWARE) | tiny), webgpu_page.context
    context.add_init_script('Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 })')
    assert _start_on_a_gpu(webgpu_page, site)["provider"] == "webgpu"
    assert _start_on_a_gpu(webgpu_page, site)["provider"] == "webgpu"  # a reload is no crash
    other = context.new_page()
    assert _start_on_a_gpu(other, site)["provider"] == "webgpu"  # nor is a tab that still runs
    open_api(webgpu_page, site)

    assert _start_on_a_gpu(other, site)["provider"] == "webgpu"
    other.evaluate("() => { Storage.prototype.removeItem = () => {}; }")  # a tab that dies tidies nothing
    other.close()
    for _ in range(2):
        info = _start_on_a_gpu(webgpu_page, site)
        assert (info["provider"], info["threads"]) == ("wasm", 2)
        assert "crashed" in info["warnings"][0]
    assert start_engine(webgpu_page, net="tiny.bin", provider="webgpu", config={"nnMaxBatchSize": 2})["warnings"] == []
