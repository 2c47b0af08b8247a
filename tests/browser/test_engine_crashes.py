"""Whatever happens to a running engine, every call settles: it recovers, or its error names the cause."""

import pytest

from tests.browser.engines import analyze, find_worker, open_api, start_engine, with_prelude

SILENTLY = "close()"  # no event tells of it
LOUDLY = "{ throw new Error('boom'); }"

# One of each kind of call, none of which would end by itself. `outcomes` resolves to their errors.
_BEGIN_CALLS = """async () => {
  await engine.gtp("boardsize 9");
  const streams = [
    engine.analyze(endless),
    engine.review("(;SZ[9];B[ee];W[cc])", { visits: 1e9 }),
    engine.gtpStream("kata-genmove_analyze b 5"),
  ];
  await Promise.all(streams.map((stream) => stream.next()));
  const calls = [
    ...streams.map(all),
    engine.gtp("genmove w"),
    engine.python("from pyengine import Game; await engine.analyze(Game(9, komi=1), visits=10**9)"),
  ];
  window.outcomes = Promise.all(calls.map((call) => failure(() => call)));
}"""

# As a browser does when the device has no more to give.
_REFUSE_MEMORY = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = () => { throw new RangeError("Unable to grow instance memory"); };
  self.relent = () => { WebAssembly.Memory.prototype.grow = grow; };
}"""


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def start_busy_engine(page, site, threads=1):
    start_engine(open_api(page, site), threads=threads, config={"maxVisits": 10**9})
    page.evaluate(_BEGIN_CALLS)


def kill(page, kind, death):
    find_worker(page, kind).evaluate(f"() => {{ setTimeout(() => {death}, 50); }}")


def assert_all_fail(page, words):
    messages = page.evaluate("outcomes")
    messages.append(page.evaluate("failure(() => all(engine.analyze({ ...query, komi: 0 })))"))
    assert [message for message in messages if words not in message or message.startswith(("Query", "Gtp"))] == []


@pytest.mark.parametrize(
    ("kind", "death", "threads"),
    [
        ("engine", SILENTLY, 1),
        ("inference", LOUDLY, 1),
        slow("engine", LOUDLY, 1),
        slow("inference", SILENTLY, 2),
    ],
)
def test_a_crashed_worker_settles_pending_and_later_calls(page, site_url, kind, death, threads):
    start_busy_engine(page, site_url, threads)
    kill(page, kind, death)
    assert_all_fail(page, f"{kind} worker crashed")


@pytest.mark.slow
def test_a_silent_death_is_noticed_without_locks(page, serve_site, built_site):
    """Plain http and sandboxed frames have none. The page's clock is put forward."""
    page.clock.install()
    no_locks = [with_prelude(built_site, kind, "delete navigator.__proto__.locks") for kind in ("engine", "inference")]
    start_busy_engine(page, serve_site(files=no_locks[0] | no_locks[1]))
    with find_worker(page, "engine").expect_event("close", timeout=120_000):
        kill(page, "engine", SILENTLY)
    page.wait_for_timeout(1000)  # for its last messages
    page.clock.run_for("02:10")
    assert_all_fail(page, "engine worker crashed: it gave no sign of life")


@pytest.mark.slow
def test_a_fatal_error_of_pythons_settles_every_call(page, site_url):
    start_busy_engine(page, site_url)
    assert "engine worker crashed" in page.evaluate("failure(() => engine.python('import os; os.abort()'))")
    assert_all_fail(page, "engine worker crashed")
    assert page.evaluate("readRecord('(;SZ[9])')")["games"]


def test_the_engine_outlives_a_corrupt_graph_and_a_lack_of_memory(page, serve_site, built_site):
    corrupting = (
        """addEventListener("message", ({ data }) => self.corrupts && data.params?.model?.graph.fill(255, 99))"""
    )
    start_engine(open_api(page, serve_site(files=with_prelude(built_site, "inference", corrupting))), threads=1)
    inference, engine = find_worker(page, "inference"), find_worker(page, "engine")
    on_a_new_board = "(size) => failure(() => all(engine.analyze({ ...query, boardXSize: size, boardYSize: size })))"

    inference.evaluate("self.corrupts = true")
    assert "cannot run on this device at 7x7" in page.evaluate(on_a_new_board, 7)
    inference.evaluate("self.corrupts = false")
    assert page.evaluate(on_a_new_board, 7) == "no failure"

    inference.evaluate(_REFUSE_MEMORY)
    failure = next(message for size in range(8, 19) if "Error" in (message := page.evaluate(on_a_new_board, size)))
    assert "out of memory" in failure
    inference.evaluate("relent()")
    assert page.evaluate(on_a_new_board, 18) == "no failure"

    engine.evaluate(_REFUSE_MEMORY)
    assert "ran out of memory" in page.evaluate("failure(() => readRecord(`(;C[${'x'.repeat(3e7)}])`))")
    engine.evaluate("relent()")
    assert analyze(page)[0]["moveInfos"]
