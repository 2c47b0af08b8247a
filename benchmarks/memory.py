"""The memory of a tab that reviews a whole game."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from playwright.sync_api import Browser

from benchmarks.bench import Bench
from benchmarks.table import Row, amount, at_most, not_measured
from pyengine import Game
from pyengine.records.writer import game_to_sgf

_NET = "b6c96"
_THREADS = 2
_SAMPLE_SECONDS = 0.05

_REVIEW = """async ([sgf, threads]) => {
  const engine = await (await import("./pyengine.js")).createEngine({ provider: "wasm", threads });
  for await (const findings of engine.review(sgf)) window.findings = findings;
}"""


def rows(bench: Bench) -> Iterator[Row]:
    what, target = f"a tab's peak memory in a whole-game review, {_NET}, {_THREADS} cores", at_most(400, " MB")
    if Path("/proc/self/status").exists():
        yield amount(what, [_peak_megabytes(bench, bench.games[0])], target)
    else:
        yield not_measured(what, "it is read from Linux's /proc", target)


def _peak_megabytes(bench: Bench, game: Game) -> float:
    """From before the engine starts until the review has had its usual visits."""
    ended = Event()
    with closing(bench.launch()) as browser, bench.blank_page(bench.site(_NET), browser=browser) as page:
        renderers = renderers_of(browser)

        def watch() -> int:
            peak = 0
            while not ended.wait(_SAMPLE_SECONDS):
                peak = max(peak, *map(footprint, renderers))
            return peak

        with ThreadPoolExecutor(1) as watcher:
            peak = watcher.submit(watch)
            try:
                page.evaluate(_REVIEW, [game_to_sgf(game), _THREADS])
            finally:
                ended.set()
    return peak.result() / 1e6


def renderers_of(browser: Browser) -> list[int]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process["id"] for process in processes if process["type"] == "renderer"]


def footprint(process: int) -> int:
    """All that it has in memory or swap, its workers included, but for mapped files: the browser's own program."""
    with suppress(OSError):  # a spare renderer may end
        status = Path(f"/proc/{process}/status").read_text()
        return 1024 * sum(map(int, re.findall(r"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+) kB", status, re.MULTILINE)))
    return 0
