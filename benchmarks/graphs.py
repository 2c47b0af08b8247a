"""A network's graph by itself on one WASM core, with the site's onnxruntime-web and no search."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.bench import Bench, Files
from benchmarks.games import SIZE, spread_turns
from benchmarks.table import Row, at_least, not_measured, ratio
from buildtools.altered import RUNTIME_FILES
from buildtools.testnets import find_test_network
from pyengine import Game
from pyengine.go.ladders import LadderReader
from pyengine.graph import Graph, GraphOptions, build_graph
from pyengine.inference.bridge import CPU_BATCH
from pyengine.model.batching import pack_batch
from pyengine.model.description import Network
from pyengine.model.downloads import NetUnavailable
from pyengine.model.features import InputOptions, encode
from pyengine.model.reader import read_network

_LEAST_SECONDS = 1.5

_LOAD = """async ([form, location]) => {
  RUNTIME_FILES
  const url = (key) => new URL(files[key].script, document.baseURI).href;
  window.ort = await import(url("ort.wasm.mjs"));
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { mjs: url("ort.wasm.loader") };
  ort.env.wasm.wasmBinary = await unpacked("ort.wasm.wasm");
  const externalData = [{ path: location, data: `${form}.weights` }];
  window[form] = await ort.InferenceSession.create(`${form}.onnx`, { externalData });
}""".replace("RUNTIME_FILES", RUNTIME_FILES)

_RUNS_PER_SECOND = """async ([form, inputs, seconds]) => {
  const tensors = inputs.map(([name, shape, values]) => [name, new ort.Tensor(Float32Array.from(values), shape)]);
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    await window[form].run(Object.fromEntries(tensors));
    const elapsed = (performance.now() - start) / 1000;
    if (elapsed >= seconds) return runs / elapsed;
  }
}"""


def rows(bench: Bench) -> Iterator[Row]:
    for name in bench.nets("b6c96"):
        what, target = f"evaluations/s, {name}, tuned graph on WASM", at_least(2.2)
        try:
            network = read_network(find_test_network(name).read_bytes(), name)
        except NetUnavailable as error:
            yield not_measured(what, str(error), target)
            continue
        site = bench.site()
        with bench.blank_page(site) as tuned_page, bench.blank_page(site) as plain_page:
            pages = {"tuned": tuned_page, "plain": plain_page}  # a heap each, for the largest networks
            sides = {
                form: LoadedGraph(page, site, network, form).evaluations_per_second for form, page in pages.items()
            }
            for measure in sides.values():
                measure(bench.games[0])  # not counted: a browser optimises WASM only once it has run for a while
            speeds = bench.in_turns(sides)
        yield ratio(what, speeds["tuned"], "plain graph", speeds["plain"], target)


class LoadedGraph:
    """`site` is what the page's server is serving."""

    def __init__(self, page: Page, site: Files, network: Network, form: str) -> None:
        self._page = page
        self._graph = graph = build_graph(network, SIZE, SIZE, GraphOptions(form, runs_on="wasm"))
        site[f"{form}.onnx"], site[f"{form}.weights"] = graph.model, graph.weights.joined().tobytes()
        page.evaluate(_LOAD, [form, graph.weights.location])

    def evaluations_per_second(self, game: Game) -> float:
        """In batches of the size that the engine uses."""
        inputs = inputs_from(game, self._graph, CPU_BATCH)
        return CPU_BATCH * float(self._page.evaluate(_RUNS_PER_SECOND, [self._graph.form, inputs, _LEAST_SECONDS]))


def inputs_from(game: Game, graph: Graph, rows: int) -> list[object]:
    """A batch of positions from all through the game, as each input's name, shape and values."""
    reader = LadderReader(game.grid)
    features = [encode(game.positions[turn], InputOptions(), reader) for turn in spread_turns(game, rows)]
    feeds = graph.feeds(pack_batch(game.grid, features, [0] * rows))
    return [[name, list(array.shape), array.ravel().tolist()] for name, array in feeds.items()]
