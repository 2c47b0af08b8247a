"""Engines in a page, and altered sites that let a test look inside them or break them."""

import json
from pathlib import Path

from buildtools.altered import exposing_pyodide, replacing_file
from pyengine.hosting.site import assemble_site

QUERY = {"moves": [["B", "E5"]], "rules": "japanese", "komi": 6.5, "boardXSize": 9, "boardYSize": 9, "maxVisits": 8}
ENDLESS = QUERY | {"maxVisits": 10**9, "reportDuringSearchEvery": 0.05}

STRICT_POLICY = "default-src 'none'; script-src {site} 'wasm-unsafe-eval'; worker-src blob: {site}; connect-src {site}"

POSING_AS_HARDWARE = """
  const info = { vendor: "acme", architecture: "mark 2", description: "", isFallbackAdapter: false };
  Object.defineProperty(GPUAdapter.prototype, "info", { value: info })"""

KEEPING_DEVICES = """
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (wanted) {
    return (globalThis.gpuDevice = await requestDevice.call(this, wanted));
  }"""

_HELPERS = """async ([url, query, endless]) => {
  Object.assign(window, await import(url), { query, endless });
  window.all = (replies) => Array.fromAsync(replies);
  window.failure = async (work) => {
    try {
      await work();
    } catch (error) {
      return error instanceof Error ? `${error.name}: ${error.message}` : "not an Error";
    }
    return "no failure";
  };
}"""

# Tuning would take cores from a test, and start workers that it does not expect.
_NO_TUNING = """addEventListener("message", ({ data }) => {
  if (data.name === "start" && data.params.config) data.params.config.onnxAutoTune ??= false;
});"""


def open_api(page, site_url, page_url=None):
    """Makes the API's functions globals of a blank page, beside `query`, `endless`, `all` and `failure`."""
    page.goto(page_url or f"{site_url}blank.html")
    page.evaluate(_HELPERS, [f"{site_url}pyengine.js", QUERY, ENDLESS])
    return page


def start_engine(page, **options):
    """Makes the global `engine`, and returns its info."""
    return page.evaluate("async (options) => (window.engine = await createEngine(options)).info", options)


def start_failure(page, **options):
    return page.evaluate("(options) => failure(() => createEngine(options))", options)


def analyze(page, **fields):
    return page.evaluate("(query) => all(engine.analyze(query))", QUERY | fields)


def record_requests(context):
    urls = []
    context.on("request", lambda request: request.url.startswith("http") and urls.append(request.url))
    return urls


def find_worker(page, kind):
    return [worker for worker in page.workers if f"{kind}.worker" in worker.url][-1]


def manifest_of(built_site, nets=()):
    return json.loads(assemble_site(nets, built_site)["manifest.json"])


def with_file(built_site, nets, key, content):
    """`files` for `serve_site`, in which the manifest's `key` is `content`, with the right hash."""
    return replacing_file(assemble_site(nets, built_site), key, content)


def with_pyodide_exposed(built_site, nets):
    """`files` for `serve_site`, with which `python` works."""
    return exposing_pyodide(assemble_site(nets, built_site))


def with_prelude(built_site, kind, script):
    """`files` for `serve_site`, in which the "engine" or "inference" worker runs `script` first."""
    [path] = built_site.glob(f"assets/{kind}.worker-*.js")
    return {f"assets/{path.name}": f"{_NO_TUNING}\n{script};\n".encode() + path.read_bytes()}


def python(page, call, *arguments):
    """Awaits a function of inside_pyodide.py in the engine worker. Arguments and result go as JSON."""
    folder = Path(__file__).parent
    sources = {
        path.name: path.read_text() for path in (folder / "inside_pyodide.py", folder / "../parity/reference.py")
    }
    script = """async ([sources, call, args]) => {
      for (const [name, text] of Object.entries(sources)) pyodide.FS.writeFile(name, text);
      return pyodide.pyimport("inside_pyodide").call(call, args);
    }"""
    return json.loads(find_worker(page, "engine").evaluate(script, [sources, call, json.dumps(arguments)]))
