"""An .onnx file in place of a network, under Pyodide."""

import gzip

import pytest

from pyengine.graph import GraphOptions
from pyengine.graph.files.writing import export
from pyengine.model.reader import read_network
from tests.browser.engines import analyze, open_api, start_engine

RAW = {"maxVisits": 1, "includePolicy": True, "boardYSize": 7}
CONFIG = {"nnRandomize": False}


@pytest.mark.slow
@pytest.mark.parametrize("provider", ["wasm", "webgpu"])
def test_a_picked_file_answers_as_its_network_does(request, provider, site_url, serve, net_path):
    network = read_network(net_path("b6c96").read_bytes(), "b6c96")
    file = gzip.compress(export(network, 10, 9, GraphOptions(scale8=True, masked=True)), 1)
    url = serve({"net.onnx.gz": file}, {"Access-Control-Allow-Origin": "*"}) + "net.onnx.gz"
    page = open_api(request.getfixturevalue("page" if provider == "wasm" else "webgpu_page"), site_url)
    start_engine(page, provider="wasm", threads=1, config=CONFIG)
    [known] = analyze(page, **RAW)
    script = """async ([url, options]) => {
      engine.close();
      const net = new File([await (await fetch(url)).blob()], "picked.onnx.gz");
      return (window.engine = await createEngine({ net, ...options })).info;
    }"""
    info = page.evaluate(script, [url, {"provider": provider, "threads": 1, "config": CONFIG}])
    assert (info["model"], info["provider"]) == (network.header.name, provider)

    refusal = page.evaluate("failure(() => all(engine.analyze({ ...query, boardYSize: 13 })))")
    assert "built for boards up to 10x9" in refusal
    [answer] = analyze(page, **RAW)
    assert answer["policy"] == pytest.approx(known["policy"], abs=1e-3)
    assert answer["rootInfo"]["scoreLead"] == pytest.approx(known["rootInfo"]["scoreLead"], abs=0.02)
