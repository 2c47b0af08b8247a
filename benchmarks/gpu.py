"""WebGPU: the tuned graph with capture against the plain one without, and the search against that tuned graph."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.bench import Bench, Files, Measure
from benchmarks.engines import Tab
from benchmarks.graphs import inputs_from
from benchmarks.table import Row, at_least, not_measured, ratio
from buildtools.altered import RUNTIME_FILES
from buildtools.testnets import find_test_network
from pyengine import Game
from pyengine.graph import Graph, GraphOptions, build_graph
from pyengine.inference.devices import known_answer
from pyengine.model.downloads import NetUnavailable
from pyengine.model.reader import read_network

_BATCH = 8
_LEAST_SECONDS = 2
_LINUX_FLAGS = ("--use-angle=vulkan", "--enable-features=Vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist")

_HAS_HARDWARE = """async () => {
  const info = (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }))?.info;
  return info && !info.isFallbackAdapter && !/swiftshader|llvmpipe/i.test(info.architecture + info.description);
}"""

# The site's own inference worker, so that what is timed is what the engine runs: upload, replay and read-back.
_LOAD = """async ([workerUrl, form, path, capturedSizes]) => {
  const worker = new Worker(workerUrl, { type: "module" });
  const calls = [];
  worker.onmessage = ({ data }) => calls[data.id]?.(data);
  window.call = (name, params, transfer) =>
    new Promise((resolve, reject) => {
      const id = calls.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result))) - 1;
      worker.postMessage({ id, name, params }, { transfer });
    });
  const get = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
  RUNTIME_FILES
  const part = async (name) => ({ bytes: await unpacked(`ort.webgpu.${name}`) });
  const [api, loader, { bytes: wasm }] = await Promise.all(["mjs", "loader", "wasm"].map(part));
  await call("start", { files: { api, loader, wasm }, threads: 1 });
  const data = await get(`${form}.weights`);
  const model = { graph: await get(`${form}.onnx`), weights: { path, data }, provider: "webgpu" };
  await call("load", { session: 0, model, capturedSizes }, [data.buffer]);
}""".replace("RUNTIME_FILES", RUNTIME_FILES)

# Two batches are in flight, as in a search.
_RUN = """async ([given, seconds]) => {
  const inputs = given.map(([, shape, values]) => ({ data: Float32Array.from(values), shape }));
  const output = await call("run", { session: 0, inputs });
  const start = performance.now();
  let runs = 0;
  const keepBusy = async () => {
    for (; performance.now() - start < 1000 * seconds; runs++) await call("run", { session: 0, inputs });
  };
  await Promise.all([keepBusy(), keepBusy()]);
  return [(1000 * runs) / (performance.now() - start), [...output]];
}"""


def rows(bench: Bench) -> Iterator[Row]:
    is_rehearsal = bench.args.software_gpu
    browser = bench.launch(["--enable-unsafe-webgpu"] if is_rehearsal else _LINUX_FLAGS * (sys.platform == "linux"))
    with bench.blank_page(bench.site(), browser=browser) as page:
        has_adapter = is_rehearsal or page.evaluate(_HAS_HARDWARE)
    where = "a software adapter and a small board" if is_rehearsal else "WebGPU"
    for name in bench.nets("b28c512", "b10c384"):
        of_graph = f"evaluations/s, {name}, tuned graph with capture on {where}, batch {_BATCH}", at_least(2)
        of_search = f"visits/s, {name}, Chromium on {where}, batch {_BATCH}", at_least(0.8)
        try:
            if not has_adapter:
                raise _CannotMeasure("Chromium finds no hardware adapter")
            speeds = _speeds(bench, browser, name, _small_game() if is_rehearsal else None)
        except (_CannotMeasure, NetUnavailable) as reason:
            yield from (not_measured(what, str(reason), target) for what, target in (of_graph, of_search))
        else:
            yield ratio(of_graph[0], speeds["tuned"], "plain graph without capture", speeds["plain"], of_graph[1])
            yield ratio(of_search[0], speeds["search"], "that tuned graph", speeds["tuned"], of_search[1])
    browser.close()


class _CannotMeasure(Exception):
    pass


class _GraphOnGpu:
    def __init__(self, page: Page, site: Files, graph: Graph) -> None:
        self._page, self._graph = page, graph
        site[f"{graph.form}.onnx"], site[f"{graph.form}.weights"] = graph.model, graph.weights.joined().tobytes()
        worker = next(name for name in site if name.startswith("assets/inference.worker") and name.endswith(".js"))
        page.evaluate(_LOAD, [worker, graph.form, graph.weights.location, [_BATCH] if graph.form == "tuned" else []])
        del site[f"{graph.form}.weights"]

    def answer(self, game: Game) -> np.ndarray:
        return np.array(self._page.evaluate(_RUN, [inputs_from(game, self._graph, _BATCH), 0])[1], np.float32)

    def evaluations_per_second(self, game: Game) -> float:
        return _BATCH * float(self._page.evaluate(_RUN, [inputs_from(game, self._graph, _BATCH), _LEAST_SECONDS])[0])


def _speeds(bench: Bench, browser: Browser, name: str, only_game: Game | None) -> dict[str, list[float]]:
    network, site = read_network(find_test_network(name).read_bytes(), name), bench.site(name)
    first = only_game or bench.games[0]
    with ExitStack() as stack:

        def page() -> Page:
            return stack.enter_context(bench.blank_page(site, browser=browser))

        def loaded(form: str) -> _GraphOnGpu:
            options = GraphOptions(form, runs_on="gpu")
            return _GraphOnGpu(page(), site, build_graph(network, first.grid.width, first.grid.height, options))

        tuned, plain = loaded("tuned"), loaded("plain")
        if not known_answer.agrees(tuned.answer(first), plain.answer(first)):
            raise _CannotMeasure("the two graphs give different answers on this adapter")
        listed = json.loads(site["manifest.json"])["nets"][0]["name"]
        tab = Tab(page(), listed, provider="webgpu", nnMaxBatchSize=_BATCH)
        if (tab.info["form"], tab.info["graphCapture"]) != ("tuned", True):
            raise _CannotMeasure(f"the engine does not use the tuned graph with capture here: {tab.info}")
        sides: dict[str, Measure] = {
            "tuned": lambda game: tuned.evaluations_per_second(only_game or game),
            "plain": lambda game: plain.evaluations_per_second(only_game or game),
            "search": lambda game: tab.visits_per_second(only_game or game, bench.args.positions, bench.args.visits),
        }
        sides["search"](first)  # not counted: a browser optimises WASM only once it has run for a while
        return bench.in_turns(sides)


def _small_game() -> Game:
    game = Game((known_answer.WIDTH, known_answer.HEIGHT))
    for vertex in ("D4", "E4", "E3", "D5", "C5", "F3", "E5", "F4"):
        game.play(game.to_play, vertex)
    return game
