"""A network's graph by itself on one WASM core, with the site's onnxruntime-web and no search."""

from collections.abc import MutableMapping
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.games import SIZE, spread_turns
from pyengine import Game
from pyengine.go.ladders import LadderReader
from pyengine.graph import build_graph
from pyengine.inference.bridge import CPU_BATCH
from pyengine.model.batching import pack_batch
from pyengine.model.description import Network
from pyengine.model.features import InputOptions, encode

_LOAD = """async ([form, location]) => {
  const { files } = await (await fetch("manifest.json")).json();
  const url = (key) => new URL(files[key].url, document.baseURI).href;
  window.ort = await import(url("ort.wasm.mjs"));
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { mjs: url("ort.wasm.loader"), wasm: url("ort.wasm.wasm") };
  const externalData = [{ path: location, data: `${form}.weights` }];
  window[form] = await ort.InferenceSession.create(`${form}.onnx`, { externalData });
}"""

_SECONDS = """async ([form, inputs, runs]) => {
  const tensors = inputs.map(([name, shape, values]) => [name, new ort.Tensor(Float32Array.from(values), shape)]);
  const start = performance.now();
  for (let run = 0; run < runs; run++) await window[form].run(Object.fromEntries(tensors));
  return (performance.now() - start) / 1000;
}"""


class LoadedGraph:
    """`site` is what the page's server is serving."""

    def __init__(self, page: Page, site: MutableMapping[str, Path | bytes], network: Network, form: str) -> None:
        self._page = page
        self._graph = graph = build_graph(network, SIZE, SIZE, form)
        site[f"{form}.onnx"], site[f"{form}.weights"] = graph.model, graph.weights.joined().tobytes()
        page.evaluate(_LOAD, [form, graph.weights.location])

    def evaluations_per_second(self, game: Game, evaluations: int) -> float:
        """In batches of the size that the engine uses."""
        reader = LadderReader(game.grid)
        rows = [encode(game.positions[turn], InputOptions(), reader) for turn in spread_turns(game, CPU_BATCH)]
        feeds = self._graph.feeds(pack_batch(game.grid, rows, [0] * len(rows)))
        inputs = [[name, list(array.shape), array.ravel().tolist()] for name, array in feeds.items()]
        runs = max(1, evaluations // len(rows))
        return runs * len(rows) / float(self._page.evaluate(_SECONDS, [self._graph.form, inputs, runs]))
