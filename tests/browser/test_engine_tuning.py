"""Self-tuning with real workers and storage. tests/inference/test_bridge.py has its decisions."""

import json
import time

import pytest

from tests.browser.engines import POSING_AS_HARDWARE, analyze, open_api, start_engine, start_failure, with_prelude
from tests.random_network import RandomNetwork

TINY = {"tiny.bin": RandomNetwork(blocks=["ordinary"]).binary()}
TUNING = {"net": "tiny.bin", "threads": 1, "config": {"onnxAutoTune": "auto"}}

_STORED = """async (text) => {
  const cache = await caches.open("pyengine-tuning");
  if (text) await cache.put("tuning.json", new Response(text));
  return (await cache.match("tuning.json"))?.text();
}"""


def wait_for(page, condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)


@pytest.mark.slow
def test_tuning_follows_the_first_analysis_replaces_a_corrupt_memory_and_is_heeded(page, serve_site):
    open_api(page, serve_site(files=TINY))
    started = []
    page.on("worker", lambda worker: started.append(worker.url))
    page.evaluate(_STORED, "corrupt")
    assert start_engine(page, **TUNING)["warnings"] == []
    assert (page.evaluate(_STORED), len(started)) == ("corrupt", 2)
    assert analyze(page)[0]["moveInfos"]

    wait_for(page, lambda: page.evaluate(_STORED) != "corrupt" and len(page.workers) == 2)
    assert len(started) >= 2 + 3  # the reference, each form, and perhaps a rematch
    stored = json.loads(page.evaluate(_STORED))
    [(key, (name, _))] = stored["winners"].items()
    assert name in ("WASM, fp32, tuned form", "WASM, fp32, plain form")
    assert analyze(page, komi=0.5)[0]["moveInfos"]

    page.evaluate("engine.close()")
    page.evaluate(_STORED, json.dumps(stored | {"winners": {key: ["WASM, fp32, plain form", 8]}}))
    assert start_engine(page, **TUNING)["form"] == "plain"


@pytest.mark.slow
def test_a_gpu_in_software_loses_to_the_cpu(webgpu_page, serve_site, built_site):
    page = open_api(webgpu_page, serve_site(files=TINY | with_prelude(built_site, "engine", POSING_AS_HARDWARE)))
    options = {"net": "tiny.bin", "config": {"onnxAutoTune": True, "onnxGraphForm": "tuned", "nnMaxBatchSize": 1}}
    info = start_engine(page, **options)
    assert info["provider"] == "webgpu", info["warnings"]
    analyze(page, boardXSize=19, boardYSize=19, maxVisits=1)
    wait_for(page, lambda: page.evaluate(_STORED))
    page.evaluate("engine.close()")
    info = start_engine(page, **options)
    assert (info["provider"], info["warnings"]) == ("wasm", [])


@pytest.mark.slow
def test_half_precision_is_refused_on_an_adapter_without_it(webgpu_page, site_url):
    open_api(webgpu_page, site_url)
    if webgpu_page.evaluate("navigator.gpu.requestAdapter().then(({ features }) => features.has('shader-f16'))"):
        pytest.skip("this adapter has shader-f16")
    assert "needs WebGPU with shader-f16" in start_failure(webgpu_page, provider="webgpu", config={"useFP16": True})
