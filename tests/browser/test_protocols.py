"""The protocols' own tests, run against the engine in Chromium, and what the JavaScript API adds to them."""

import pytest

from tests.browser import protocol_hosts
from tests.browser.engines import analyze, open_api, python, start_engine, with_pyodide_exposed
from tests.protocols.analysis import client as analysis_client
from tests.protocols.analysis import conftest as analysis_fixtures
from tests.protocols.analysis.test_queries import *  # noqa: F403
from tests.protocols.analysis.test_scheduling import *  # noqa: F403
from tests.protocols.gtp import client as gtp_client
from tests.protocols.gtp import conftest as gtp_fixtures
from tests.protocols.gtp.test_analysis import *  # noqa: F403
from tests.protocols.gtp.test_framing import *  # noqa: F403
from tests.protocols.gtp.test_games import *  # noqa: F403
from tests.protocols.gtp.test_setup import *  # noqa: F403


@pytest.fixture(scope="module")
def tab(browser, serve_site, built_site, net_path):
    page = open_api(browser.new_page(), serve_site(files=with_pyodide_exposed(built_site, [net_path("b6c96")])))
    protocol_hosts.install(page)
    start_engine(page, threads=1)
    yield page
    page.close()


@pytest.fixture
def analysis(tab):
    python(tab, "start_afresh", analysis_fixtures.SETTINGS)
    return analysis_client.Client(protocol_hosts.BrowserHost(tab, "analyze"))


@pytest.fixture
def open_gtp(tab):
    def open_session(**changes):
        python(tab, "start_afresh", gtp_fixtures.SETTINGS | changes)
        return gtp_client.Client(protocol_hosts.BrowserHost(tab, "gtp"))

    return open_session


@pytest.fixture
def gtp(open_gtp):
    return open_gtp()


@pytest.mark.usefixtures("gtp")
def test_gtp_gives_the_text_or_throws_the_refusal(tab):
    assert tab.evaluate("Promise.all(['7 name', 'play b D4', '# nothing'].map((line) => engine.gtp(line)))") == [
        "KataGo",
        "",
        "",
    ]
    assert tab.evaluate("engine.gtp('showboard')").startswith("MoveNum: 1")
    assert tab.evaluate("failure(() => engine.gtp('play w D4'))") == "GtpError: illegal move"
    assert "one line" in tab.evaluate("failure(() => engine.gtp('undo\\nundo'))")


@pytest.mark.usefixtures("gtp")
@pytest.mark.parametrize("command", ["name", "nonsense"])
def test_an_analysis_has_ended_when_the_command_that_ends_it_settles(tab, command):
    script = """async (command) => {
      const lines = engine.gtpStream("kata-analyze b 1");
      await lines.next();
      const analysis = Array.fromAsync(lines).then(() => "the analysis");
      return Promise.race([Promise.allSettled([engine.gtp(command)]).then(() => "the command"), analysis]);
    }"""
    assert tab.evaluate(script, command) == "the analysis"


@pytest.mark.usefixtures("gtp")
def test_leaving_a_stream_stops_its_search(tab):
    line = tab.evaluate("async () => { for await (const line of engine.gtpStream('kata-analyze 1')) return line }")
    assert line.startswith("info move ")
    assert python(tab, "searches_running") == 0


@pytest.mark.usefixtures("gtp")
def test_the_benchmark_ends_with_a_recommendation(tab):
    *tallies, advice = tab.evaluate("all(engine.benchmark({ threads: [1, 4], visits: 8, positions: 2, boardSize: 7 }))")
    assert [(tally["threads"], tally["done"], "EloDiff" in tally["line"]) for tally in tallies] == [
        (threads, done, done == 2) for threads in (1, 4) for done in (1, 2)
    ]
    assert f"= {advice['threads']:2}: " in next(line for line in advice["recommendation"] if "(recommended)" in line)


def test_a_human_style_network_beside_the_main_one_and_gtps_keys(page, serve_site):
    open_api(page, serve_site(["b6c96", "b7c96-random-metadata.bin.gz"]))
    config = {"humanSLProfile": "rank_5k", "rules": "japanese"}
    info = start_engine(page, humanNet="b7c96-random-metadata", threads=1, config=config)
    assert (info["humanNet"], info["warnings"]) == ("b7c96-random-metadata", [])
    [reply] = analyze(page, includePolicy=True)
    assert sum(prior for prior in reply["humanPolicy"] if prior >= 0) == pytest.approx(1)
    assert reply["humanPolicy"] != reply["policy"]
    assert "TERRITORY" in page.evaluate("engine.gtp('kata-get-rules')")
