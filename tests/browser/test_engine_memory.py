"""Use leaves memory level. Each test warms up first, until the caches and the allocators have their full size."""

from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.memory import footprint, renderers_of
from buildtools.chromium import FLAGS
from tests.browser.engines import analyze, start_engine
from tests.browser.obstacles import open_elsewhere

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="a tab's memory is read from Linux's /proc"),
]

_COUNT_BLOBS = """() => {
  const { createObjectURL, revokeObjectURL } = URL;
  self.blobs = new Set();
  URL.createObjectURL = (blob, url = createObjectURL(blob)) => blobs.add(url) && url;
  URL.revokeObjectURL = (url) => blobs.delete(url) && revokeObjectURL(url);
}"""

# No two are alike. One in ten is refused, one is left early, and one is GTP. All share a signal, as a page's may.
_ASK = """async ([first, count]) => {
  const { signal } = (window.lasting ??= new AbortController());
  const point = (n) => "ABCDEFGHJ"[n % 9] + (1 + (Math.floor(n / 9) % 9));
  const ask = async (n) => {
    const position = { moves: [["B", point(n)]], komi: Math.floor(n / 81), includeOwnership: true };
    if (n % 10 === 0) return (await failure(() => all(engine.analyze({ ...query, rules: "?" })))).startsWith("Query");
    if (n % 10 === 1) return engine.gtp("kata-raw-nn 0", { signal });
    if (n % 10 === 2) for await (const reply of engine.analyze({ ...endless, ...position }, { signal })) return reply;
    return (await all(engine.analyze({ ...query, ...position, maxVisits: 3 }, { signal })))[0].moveInfos;
  };
  let answered = 0;
  for (let n = first; n < first + count; n += 5) {
    answered += (await Promise.all([0, 1, 2, 3, 4].map((i) => ask(n + i)))).filter(Boolean).length;
  }
  return answered;
}"""

_PYTHONS_MEMORY = """
    import asyncio, gc, pyodide_js
    await asyncio.sleep(1.5)  # for the cancelled timers to go
    engine.forget()
    gc.collect()
    {"heap": pyodide_js._module.HEAP8.length / 1e6, "objects": len(gc.get_objects())}
"""


@pytest.fixture
def tab(launch_browser, serve, site_url):
    """On another origin, where workers start from blobs."""
    with closing(launch_browser(args=[*FLAGS, "--js-flags=--expose-gc"])) as browser:
        page = open_elsewhere(browser.new_page(), serve, site_url)
        page.evaluate(_COUNT_BLOBS)
        yield page


def resident_megabytes(page):
    """The least of several looks, since memory goes back to the system some time after it is collected."""
    renderers, looks = renderers_of(page.context.browser), []
    for _ in range(5):
        for each in [page, *page.workers]:
            each.evaluate("gc()")
        page.wait_for_timeout(500)
        looks.append(max(map(footprint, renderers)) / 1e6)
    return min(looks)


def test_a_thousand_queries_leave_memory_level(tab):
    def measure():
        python = tab.evaluate("(code) => engine.python(code)", _PYTHONS_MEMORY)
        counts = {"workers": len(tab.workers), "blobs": tab.evaluate("blobs.size")}
        return python | counts | {"resident": resident_megabytes(tab)}

    start_engine(tab, threads=1, config={"maxSearchMemoryMB": 8})
    tab.evaluate("engine.python('')")
    tab.evaluate(_ASK, [0, 400])
    before = measure()
    assert tab.evaluate(_ASK, [400, 1000]) == 1000
    after = measure()
    print(before, after)
    allowed = {"heap": 0, "objects": 500, "workers": 0, "blobs": 0, "resident": 12}
    assert all(after[key] - before[key] <= most for key, most in allowed.items()), (before, after)


def test_twenty_engines_that_are_closed_leave_memory_level(tab):
    def cycle():
        """The page keeps the closed engine, and a search of its is under way."""
        start_engine(tab, threads=1)
        assert analyze(tab)[0]["moveInfos"]
        tab.evaluate("engine.analyze(endless).next().then(() => { engine.close(); (window.kept ??= []).push(engine) })")

    def measure():
        for _ in range(600):
            if not tab.workers:
                break
            tab.wait_for_timeout(100)
        assert tab.workers == []
        return resident_megabytes(tab)

    for _ in range(2):
        cycle()
    before = measure()
    for _ in range(20):
        cycle()
    after = measure()
    print(before, after)
    assert after - before < 40  # of an engine's 250
    assert tab.evaluate("blobs.size") == 0
    assert tab.evaluate("navigator.locks.query()") == {"held": [], "pending": []}
