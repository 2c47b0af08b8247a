"""The memory of a tab that reviews a whole game, and of one inference worker."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from playwright.sync_api import Browser

from benchmarks.bench import Bench, Files
from benchmarks.engines import Tab
from benchmarks.strong import FP32, INT8
from benchmarks.table import Row, amount, at_most, not_measured, ratio
from pyengine.inference.bridge import CPU_BATCH
from pyengine.lineup import QUICK, STRONG
from pyengine.records.writer import game_to_sgf

_THREADS = 2
_SAMPLE_SECONDS = 0.05
_STRONG_REVIEW_SECONDS = 40  # by then it has looked at every position, and grows no more

_REVIEW = """async ([sgf, threads, budget]) => {
  const engine = await (await import("./pyengine.js")).createEngine({ provider: "wasm", threads, compact: true });
  for await (const findings of engine.review(sgf, budget)) window.findings = findings;
}"""

# Every worker's WASM memory, which is nearly all that a worker holds, and which never shrinks.
_NOTE_MEMORY = """const { Memory } = WebAssembly;
WebAssembly.Memory = function (limits) { return (self.memory = new Memory(limits)); };
WebAssembly.Memory.prototype = Memory.prototype;
"""


def rows(bench: Bench) -> Iterator[Row]:
    for nets, budget, most in (([QUICK], {}, 400), ([QUICK, STRONG], {"seconds": _STRONG_REVIEW_SECONDS}, 700)):
        what = f"a tab's peak memory in a whole-game review, {' and '.join(net.name for net in nets)}, {_THREADS} cores"
        if Path("/proc/self/status").exists():
            yield amount(
                what, [_peak_megabytes(bench, bench.site(*(net.name for net in nets)), budget)], at_most(most, " MB")
            )
        else:
            yield not_measured(what, "it is read from Linux's /proc", at_most(most, " MB"))
    ours, peer = ([_worker_megabytes(bench, config)] for config in (INT8, FP32 | {"nnMaxBatchSize": CPU_BATCH}))
    yield ratio(f"MB of an inference worker, {STRONG.name} in int8", ours, "tuned graph in fp32", peer, at_most(0.5))


def _worker_megabytes(bench: Bench, config: dict[str, object]) -> float:
    site = bench.site(STRONG.name)
    script = next(name for name in site if re.fullmatch(r"assets/inference\.worker-.*\.js", name))
    site[script] = _NOTE_MEMORY.encode() + site[script].read_bytes()
    del site[f"{script}.gz"]
    with bench.blank_page(site) as page:
        Tab(page, STRONG.name, **config).visits_per_second(bench.games[0], 1, 8)
        worker = next(each for each in page.workers if "inference.worker" in each.url)
        return float(worker.evaluate("memory.buffer.byteLength")) / 1e6


def _peak_megabytes(bench: Bench, site: Files, budget: dict[str, int]) -> float:
    """From before the engine starts until the review has ended."""
    ended = Event()
    with closing(bench.launch()) as browser, bench.blank_page(site, browser=browser) as page:
        renderers = renderers_of(browser)

        def watch() -> int:
            peak = 0
            while not ended.wait(_SAMPLE_SECONDS):
                peak = max(peak, *map(footprint, renderers))
            return peak

        with ThreadPoolExecutor(1) as watcher:
            peak = watcher.submit(watch)
            try:
                page.evaluate(_REVIEW, [game_to_sgf(bench.games[0]), _THREADS, budget])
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
