"""From opening the page to its first analysis: the time beside stock Pyodide's start, and the bytes."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from benchmarks.bench import Bench, Files
from benchmarks.table import Row, amount, at_most, ratio
from buildtools.archives import pyodide_wheel
from buildtools.node import MODULES
from buildtools.testnets import find_test_network
from pyengine import Game
from pyengine.hosting.compact import compact_copy
from pyengine.lineup import STRONG
from pyengine.records.writer import game_to_sgf

_NET = "b6c96"
_VISITS = ("first", "second", "third")
_LINE_BITS = 20e6
_STAY_MS = 4000  # as a visitor would, while the page stores itself and the browser its machine code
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
    sent: list[float] = []
    for line, bits_per_second in (("loopback", None), (f"{_LINE_BITS / 1e6:g} Mbit/s", _LINE_BITS)):
        seconds = _visits(bench, bits_per_second, sent)
        what = f"seconds to the first analysis, {_NET}, {line}"
        yield ratio(f"{what}, cold cache", seconds["first"], "stock Pyodide with numpy", seconds["stock"], at_most(0.6))
        for visit in _VISITS[1:]:
            yield ratio(f"the same, {visit} visit", seconds[visit], "first visit", seconds["first"], at_most(0.5))
    yield amount("downloads on the first visit, before the strong network", sent[:: len(_VISITS)], at_most(12, " MB"))
    yield amount("downloads on a second visit", sent[1 :: len(_VISITS)], at_most(0, " MB"))
    compact = compact_copy(find_test_network(STRONG.name).read_bytes())
    yield amount(f"the download of {STRONG.name}", [len(compact) / 1e6], at_most(20, " MB"))


def _visits(bench: Bench, bits_per_second: float | None, sent: list[float]) -> dict[str, list[float]]:
    """The seconds of each of one browser's visits, and of the peer. `sent` gains the megabytes of each visit."""
    site, seconds = _Metered(bench.site(_NET)), defaultdict(list)
    with (
        bench.serving(site, bits_per_second=bits_per_second) as our_url,
        bench.serving(_stock_site(), bits_per_second=bits_per_second) as stock_url,
    ):
        for game in bench.games:
            with bench.browser.new_context() as context:
                for visit in _VISITS:
                    site.sent.clear()
                    seconds[visit].append(_first_analysis(context, our_url, game))
                    sent.append(
                        sum(size for name, size in site.sent if visit == "first" or name.startswith(_LASTING)) / 1e6
                    )
            with bench.browser.new_page() as page:
                page.goto(stock_url)
                seconds["stock"].append(_seconds_until_ready(page))
    return seconds


def open_game(page: Page, url: str, game: Game) -> None:
    page.goto(url)
    record = game_to_sgf(game).encode()
    page.locator("input[type=file]").first.set_input_files({"name": "game.sgf", "mimeType": "", "buffer": record})


def _first_analysis(context: BrowserContext, url: str, game: Game) -> float:
    with context.new_page() as page:
        page.add_init_script(_WATCH_FOR_ANALYSIS)
        open_game(page, url, game)
        seconds = _seconds_until_ready(page)
        page.wait_for_timeout(_STAY_MS)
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
