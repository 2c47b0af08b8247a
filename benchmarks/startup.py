"""From opening the page to its first analysis: the time beside stock Pyodide's start, and the bytes."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from benchmarks.bench import Bench, Files
from benchmarks.table import Row, amount, at_most, ratio
from buildtools.archives import pyodide_wheel
from buildtools.node import MODULES
from pyengine import Game
from pyengine.records.writer import game_to_sgf

_NET = "b6c96"
_PATIENCE_MS = 120_000
_STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_LASTING = ("assets/", "runtime/", "nets/")  # the rest is a few KB, by which a page learns that nothing has changed

# A page's clock starts when it is opened.
_WATCH_FOR_ANALYSIS = """new MutationObserver(() => {
  if (document.querySelector('[data-testid="candidate"]')) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""

_STOCK_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const here = new URL(".", location).href;
  const pyodide = await loadPyodide({ indexURL: here, packageBaseUrl: here });
  await pyodide.loadPackage(here + "%s");
  await pyodide.pyimport("micropip").install(here + "%s");
  pyodide.runPython("import numpy");
  window.readyAt = performance.now();
</script>"""


class _Metered(Files):
    """Notes the size of each file that the server looks up to send."""

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self.sent: list[tuple[str, int]] = []

    def __getitem__(self, name: str) -> Path | bytes:
        content = super().__getitem__(name)
        self.sent.append((name, content.stat().st_size if isinstance(content, Path) else len(content)))
        return content


def rows(bench: Bench) -> Iterator[Row]:
    site = _Metered(bench.site(_NET))
    first_visit, second_visit = [], []
    with bench.serving(site) as our_url, bench.serving(_stock_site()) as stock_url:

        def ours(game: Game) -> float:
            with bench.browser.new_context() as context:
                site.sent.clear()
                seconds = _first_analysis(context, our_url, game)
                first_visit.append(sum(size for _, size in site.sent) / 1e6)
                site.sent.clear()
                _first_analysis(context, our_url, game)
                second_visit.append(sum(size for name, size in site.sent if name.startswith(_LASTING)) / 1e6)
            return seconds

        def stock(_: Game) -> float:
            with bench.browser.new_page() as page:
                page.goto(stock_url)
                return _seconds_until_ready(page)

        seconds = bench.in_turns({"ours": ours, "stock": stock})
    what = f"seconds to the first analysis, {_NET}, cold cache"
    yield ratio(what, seconds["ours"], "stock Pyodide with numpy", seconds["stock"], at_most(0.5))
    yield amount("downloads on the first visit", first_visit, at_most(16, " MB"))
    yield amount("downloads on a second visit", second_visit, at_most(0, " MB"))


def open_game(page: Page, url: str, game: Game) -> None:
    page.goto(url)
    record = game_to_sgf(game).encode()
    page.locator("input[type=file]").first.set_input_files({"name": "game.sgf", "mimeType": "", "buffer": record})


def _first_analysis(context: BrowserContext, url: str, game: Game) -> float:
    with context.new_page() as page:
        page.add_init_script(_WATCH_FOR_ANALYSIS)
        open_game(page, url, game)
        seconds = _seconds_until_ready(page)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")  # it has then stored the page for offline use
        return seconds


def _seconds_until_ready(page: Page) -> float:
    return float(page.wait_for_function("window.readyAt", polling=100, timeout=_PATIENCE_MS).json_value()) / 1000


def _stock_site() -> Files:
    """The npm package's own files, compressed on the way as ours are, and the two wheels as they are published."""
    wheels = [pyodide_wheel(name) for name in ("micropip", "numpy")]
    runtime = {name: MODULES / "pyodide" / name for name in _STOCK_FILES}
    twins = {f"{name}.gz": gzip.compress(path.read_bytes()) for name, path in runtime.items() if path.suffix != ".zip"}
    page = _STOCK_PAGE % tuple(wheel.name for wheel in wheels)
    return {**runtime, **twins, **{wheel.name: wheel for wheel in wheels}, "index.html": page.encode()}
