"""The caller's own Python, run against the engine in the page."""

import re

import pytest

from pyengine.hosting.headers import SHARING_HEADERS
from tests.browser.engines import STRICT_POLICY, analyze, manifest_of, open_api, record_requests, start_engine
from tests.browser.wheels import index_of, sgfmill_wheel, wheel

LIBRARY = wheel("stones", "1.0", {"stones.py": "COLOURS = 2"})
PLUGIN = wheel(
    "plugin",
    "2.0",
    {"plugin.py": "import numpy, stones\nANSWER = int(numpy.square(stones.COLOURS))"},
    requires=["stones>=1", "numpy>=2", "katago-pyengine"],
)
NEEDY = wheel("needy", "1.0", {"needy.py": ""}, requires=["absent"])


@pytest.fixture(scope="module")
def shelf(serve):
    broken = {"broken-1.0-py3-none-any.whl": b"rot", "native-1.0-cp311-cp311-win_amd64.whl": b""}
    return serve(index_of(LIBRARY | PLUGIN | NEEDY | sgfmill_wheel() | broken), SHARING_HEADERS)


@pytest.fixture(scope="module")
def shared(browser, serve, site_url, shelf):
    """On another origin, whose policy lets it reach nothing but the site and the shelf."""
    page = browser.new_page()
    policy = f"{STRICT_POLICY.format(site=site_url)} {shelf}"
    page.requested = record_requests(page.context)
    open_api(page, site_url, serve({"index.html": b"<!doctype html>"}, {"Content-Security-Policy": policy}))
    start_engine(page, threads=1)
    page.requested_at_start = list(page.requested)
    yield page
    page.close()


def run(page, code, **options):
    return page.evaluate("([code, options]) => engine.python(code, options)", [code, options])


def refusal(page, code, **options):
    return page.evaluate("([code, options]) => failure(() => engine.python(code, options))", [code, options])


def test_a_script_awaits_the_running_engine_and_returns_plain_data(shared):
    code = """
        import numpy
        from pyengine import *

        analysis = await engine.analyze(Game(size, komi=komi), visits=20, ownership=True)
        {"best": analysis.best_move, "owned": len(analysis.ownership.white), "rest": [numpy.eye(2), {1}, nothing]}
    """
    result = run(shared, code, globals={"size": 5, "komi": 7.5, "nothing": None})
    assert result == {"best": "C3", "owned": 25, "rest": [[[1, 0], [0, 1]], [1], None]}
    assert run(shared, "x = 1") is None
    assert "NameError" in refusal(shared, "x")


def test_what_the_engine_does_without_is_fetched_once_and_only_for_a_script(shared, built_site):
    code = """
        import argparse, email.message, lzma, numpy.fft, numpy.random, sqlite3, tomllib, unittest.mock
        from xml.etree import ElementTree
        of_numpy = numpy.fft.fft([1, 1]).real, numpy.linalg.inv([[0.5]]), numpy.median(numpy.unique([3, 1, 3, 2]))
        [numpy.random.default_rng(1).integers(1), *of_numpy, tomllib.loads("a = 1")]
    """
    assert run(shared, code) == run(shared, code) == [0, [2, 0], [[2]], 2, {"a": 1}]
    extras = manifest_of(built_site)["files"]["extras"]["url"]
    assert [sum(url.endswith(extras) for url in urls) for urls in (shared.requested_at_start, shared.requested)] == [
        0,
        1,
    ]


def test_a_real_wheel_is_installed_once_from_its_url(shared, shelf):
    [file] = sgfmill_wheel()
    code = "from sgfmill import sgf; sgf.Sgf_game.from_string('(;SZ[13])').get_size()"
    assert [run(shared, code, packages=[shelf + file]) for _ in range(2)] == [13, 13]
    assert shared.requested.count(shelf + file) == 1


def test_a_name_and_its_dependencies_come_from_the_chosen_index(shared, shelf):
    assert run(shared, "import plugin; plugin.ANSWER", packages=["plugin>=2"], index=f"{shelf}simple/") == 4
    asked = {url.split("/")[-2] for url in shared.requested if "/simple/" in url}
    assert asked >= {"plugin", "stones"}
    assert not asked & {"numpy", "katago-pyengine"}


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("lost-1.0-py3-none-any.whl", "lost-1.0-py3-none-any.whl.*404"),
        ("broken-1.0-py3-none-any.whl", "could not be installed.*not a zip file"),
        ("native-1.0-cp311-cp311-win_amd64.whl", "could not be installed.*win_amd64"),
        ("needy-1.0-py3-none-any.whl", "'absent', which a wheel needs.*index"),
    ],
)
def test_a_wheel_that_cannot_be_installed_is_explained(shared, shelf, file, words):
    assert re.search(words, refusal(shared, "1", packages=[shelf + file]))


def test_a_name_that_the_index_lacks_is_explained(shared, shelf):
    assert "'absent'. Check the name" in refusal(shared, "1", packages=["absent"], index=f"{shelf}simple")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", r"line 2, in f\n    return 1 / 0\n.*ZeroDivisionError"),
        ("x = (", "SyntaxError"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("def f(): f()\nf()", "RecursionError"),
        ("engine", "holds <class .*AsyncEngine"),
        ("float('nan')", "not JSON compliant"),
        ("import asyncio; asyncio.run(asyncio.sleep(0))", "running event loop"),
        ("from pyengine import Engine", "Use `engine`"),
    ],
)
def test_an_exception_is_a_traceback_and_the_engine_goes_on(shared, code, words):
    message = refusal(shared, code)
    assert re.match(f"PythonError: .*{words}", message, re.DOTALL)
    assert "scripting/" not in message
    assert analyze(shared)[0]["moveInfos"]


def test_scripts_side_by_side_each_get_their_own_lines(shared):
    code = """
        import asyncio, sys, time
        print(name, 1, end="")
        await asyncio.sleep(0.05)
        time.sleep(0.01)
        print("\\n", name, 2, sep="")
        print("碁", end="", file=sys.stderr)
    """
    script = """(code) => Promise.all(["a", "b"].map(async (name) => {
      const lines = [];
      await engine.python(code, { globals: { name }, onOutput: (...line) => lines.push(line) });
      return lines;
    }))"""
    expected = [[[f"{name} 1", "stdout"], [f"{name}2", "stdout"], ["碁", "stderr"]] for name in "ab"]
    assert shared.evaluate(script, code) == expected


def test_a_signal_stops_a_script_and_its_search(shared):
    code = """
        from pyengine import Game
        print("started")
        await engine.analyze(Game(9), visits=10**9)
    """
    script = """(code, stop = new AbortController()) =>
      failure(() => engine.python(code, { signal: stop.signal, onOutput: () => stop.abort() }))"""
    assert shared.evaluate(script, code).startswith("AbortError")
    run(shared, "import asyncio\nasync with asyncio.timeout(60):\n    while engine._running: await asyncio.sleep(0.01)")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("7", "must be a string"),
        ("'1', { package: [] }", 'no option "package"'),
        ("'1', { packages: 'a.whl' }", "must be an array"),
        ("'1', { globals: { engine: 1 } }", 'without "engine"'),
        ("'1', { globals: { deep: [{ table: new Map() }] } }", '"table" is something else'),
    ],
)
def test_bad_arguments_are_named(shared, arguments, words):
    assert re.match(f"TypeError: python.*{words}", shared.evaluate(f"failure(() => engine.python({arguments}))"))
