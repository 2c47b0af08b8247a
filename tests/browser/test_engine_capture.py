"""Graph capture and the placing of nodes, on the software adapter, which is quick enough only for tiny networks."""

import pytest

from buildtools.altered import RUNTIME_FILES
from buildtools.chromium import FLAGS
from pyengine.graph import BATCH, GraphOptions, build_graph
from pyengine.model.reader import read_network
from tests.browser.engines import analyze, find_worker, open_api, start_engine, with_prelude
from tests.random_network import RandomNetwork

NETS = {
    "convnet": RandomNetwork(),
    "nested bottleneck": RandomNetwork(blocks=[["ordinary", "gpool"]], activation="MISH", metadata=True),
    "transformer": RandomNetwork(17, [["attention", "ffn"]], activation="SILU"),
}
TINY = {"tiny.bin": RandomNetwork(blocks=["ordinary"]).binary()}
BOARD = {"boardXSize": 8, "boardYSize": 7}  # the one that an engine on software starts with

COUNTING = """
  globalThis.counts = { run: 0, mapAsync: 0, writeBuffer: 0 };
  addEventListener("message", ({ data }) => data.name === "run" && counts.run++);
  for (const [{ prototype }, name] of [[GPUBuffer, "mapAsync"], [GPUQueue, "writeBuffer"]]) {
    const real = prototype[name];
    prototype[name] = function (...args) {
      counts[name]++;
      return real.apply(this, args);
    };
  }"""

# Only capture writes its inputs into buffers as Float32Array.
LOSING_CAPTURED_INPUTS = """
  const { writeBuffer } = GPUQueue.prototype;
  GPUQueue.prototype.writeBuffer = function (...args) {
    if (!(args[2] instanceof Float32Array)) writeBuffer.apply(this, args);
  }"""

_PLACE = """async ([path, batch, onCpu]) => {
  RUNTIME_FILES
  const url = (key) => new URL(files[key].script, document.baseURI).href;
  const ort = await import(url("ort.webgpu.mjs"));
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { mjs: url("ort.webgpu.loader") };
  ort.env.wasm.wasmBinary = await unpacked("ort.webgpu.wasm");
  const options = {
    executionProviders: [onCpu ? "wasm" : "webgpu"],
    externalData: [{ path, data: "graph.weights" }],
    freeDimensionOverrides: { [batch]: 4 },
    extra: { session: { disable_cpu_ep_fallback: "1" } },
  };
  return ort.InferenceSession.create("graph.onnx", options).then(() => "all on the GPU", String);
}""".replace("RUNTIME_FILES", RUNTIME_FILES)


@pytest.fixture(scope="module")
def gpu_browser(launch_browser):
    browser = launch_browser(args=[*FLAGS, "--enable-unsafe-webgpu"])
    yield browser
    browser.close()


@pytest.fixture
def scripted(gpu_browser, serve_site, built_site):
    """Opens a page whose inference worker runs a script first."""

    def open_page(script):
        files = with_prelude(built_site, "inference", script)
        return open_api(context.new_page(), serve_site(files=TINY | files))

    with gpu_browser.new_context() as context:
        yield open_page


def judgements(page, turns):
    """The network's own, for that many positions at once."""
    moves = [["BW"[turn % 2], f"{column}5"] for turn, column in enumerate("ABCDEFGH")]
    analyze(page, action="clear_cache")
    replies = analyze(page, moves=moves, analyzeTurns=list(range(turns)), maxVisits=1, includeOwnership=True, **BOARD)
    replies.sort(key=lambda reply: reply["turnNumber"])
    return [number for reply in replies for number in (reply["rootInfo"]["winrate"], *reply["ownership"])]


@pytest.mark.slow
def test_captured_batches_of_every_size_give_the_cpus_answers_with_one_read_back_each(scripted):
    page, options = scripted(COUNTING), {"net": "tiny.bin", "config": {"nnMaxBatchSize": 4, "nnRandomize": False}}
    info = start_engine(page, provider="webgpu", **options)
    assert (info["provider"], info["graphCapture"], info["warnings"]) == ("webgpu", True, [])
    judgements(page, 1)
    worker = find_worker(page, "inference")
    before = worker.evaluate("counts")
    on_gpu = [judgements(page, turns) for turns in (8, 1, 6, 3)]
    runs, read_backs, uploads = (count - before[name] for name, count in worker.evaluate("counts").items())
    assert (read_backs, uploads) == (runs, 2 * runs)  # a run that is not a replay also uploads each node's parameters
    assert runs >= 6

    start_engine(page, provider="wasm", threads=1, **options)
    on_cpu = judgements(page, 8)
    for numbers in on_gpu:
        assert numbers == pytest.approx(on_cpu[: len(numbers)], abs=2e-3)


@pytest.mark.slow
@pytest.mark.parametrize(("script", "setting", "warnings"), [(LOSING_CAPTURED_INPUTS, "auto", 1), ("", False, 0)])
def test_the_gpu_runs_without_capture_if_that_fails_or_is_turned_off(scripted, script, setting, warnings):
    page = scripted(script)
    info = start_engine(page, net="tiny.bin", provider="webgpu", config={"onnxGraphCapture": setting})
    assert (info["provider"], info["graphCapture"], len(info["warnings"])) == ("webgpu", False, warnings)
    assert analyze(page, **BOARD)[0]["moveInfos"]


@pytest.fixture(scope="module")
def place(gpu_browser, serve, built_site):
    """Loads a graph with onnxruntime-web told to refuse it if any node is left to the CPU."""
    files = {path.relative_to(built_site).as_posix(): path for path in built_site.rglob("*")} | {"blank.html": b""}
    page = gpu_browser.new_page()
    page.goto(f"{serve(files)}blank.html")

    def outcome(graph, on_cpu=False):
        files.update({"graph.onnx": graph.model, "graph.weights": graph.weights.joined().tobytes()})
        return page.evaluate(_PLACE, [graph.weights.location, BATCH, on_cpu])

    return outcome


@pytest.mark.parametrize("form", ["tuned", "plain"])
@pytest.mark.parametrize("kind", NETS)
def test_no_node_is_left_to_the_cpu(place, kind, form):
    assert (
        place(build_graph(read_network(NETS[kind].binary(), kind), 19, 19, GraphOptions(form, runs_on="gpu")))
        == "all on the GPU"
    )


def test_a_node_on_the_cpu_would_be_noticed(place):
    graph = build_graph(read_network(TINY["tiny.bin"], "tiny"), 19, 19, "plain")
    assert "fallback to CPU EP has been explicitly disabled" in place(graph, on_cpu=True)
