"""The engine, the app and an embedded board in Firefox and WebKit, and the same answers in Chromium."""

from contextlib import ExitStack, closing
from pathlib import Path
from statistics import mean

import pytest

from buildtools.peers import PeerUnavailable
from tests.browser import other_browsers
from tests.browser.engines import STRICT_POLICY, analyze, open_api, start_engine, start_failure
from tests.browser.obstacles import BLOCKING_POLICIES, PASSABLE_POLICIES, open_elsewhere
from tests.parity import reference
from tests.review.games import BLUNDER

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's, about its own WebKit driver
]

HOSTS = ["isolated", "not isolated", "another origin"]
in_the_others = pytest.mark.parametrize("tab", ["firefox", "webkit"], indirect=True)

_EVALUATE = f"""{Path(reference.__file__).read_text()}
[await evaluation_differences(case, engine) for case in cases]"""


@pytest.fixture(scope="module")
def tab(request, browser):
    with ExitStack() as stack:
        start = getattr(other_browsers, request.param, lambda: closing(browser.new_page()))
        try:
            tab = stack.enter_context(start())
        except PeerUnavailable as error:
            pytest.skip(str(error))
        yield tab


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("tab", ["firefox", "webkit", "chromium"], indirect=True)
def test_evaluations_and_searches_are_katagos(tab, host, serve, serve_site, net_path):
    """Each host gets a share of the cases."""
    share, site = HOSTS.index(host), serve_site(isolated=host == "isolated")
    if host == "another origin":
        open_elsewhere(tab, serve, site, STRICT_POLICY)
    else:
        open_api(tab, site)
    assert tab.evaluate("crossOriginIsolated") == (host == "isolated")
    info = start_engine(tab, threads=2, config=reference.SEARCHED_WITH)
    assert (info["provider"], info["threads"], info["form"], info["warnings"]) == ("wasm", 2, "tuned", [])

    cases = [case for case in reference.load("evaluations") if case["net"] == net_path("b6c96").name][share::3]
    differences = tab.evaluate("([code, cases]) => engine.python(code, { globals: { cases } })", [_EVALUATE, cases])
    assert differences == [[]] * 12

    cases = reference.load("searches")[5 * share :: 15]
    search = "(queries) => Promise.all(queries.map(async (query) => (await all(engine.analyze(query))).at(-1)))"
    replies = tab.evaluate(search, [case["query"] for case in cases])
    pairs = [(ours, case["reply"]) for ours, case in zip(replies, cases, strict=True)]
    tab.evaluate("engine.close()")
    assert sum(ours["moveInfos"][0]["move"] == theirs["moveInfos"][0]["move"] for ours, theirs in pairs) >= 3
    assert mean(abs(ours["rootInfo"]["scoreLead"] - theirs["rootInfo"]["scoreLead"]) for ours, theirs in pairs) < 0.4


@in_the_others
def test_the_app_opens_a_game_and_shows_its_review(tab, site_url, tmp_path):
    (tmp_path / "game.sgf").write_text(BLUNDER)
    tab.goto(site_url)
    tab.find("input[type=file]").send_keys(str(tmp_path / "game.sgf"))
    tab.wait_for("[...document.querySelectorAll('[data-testid=mistake]')].some((row) => /A9/.test(row.textContent))")
    tab.find("[data-testid=mistake]").click()
    tab.find(".board .stone")
    tab.find("[data-testid=candidate]")
    assert tab.evaluate("document.querySelector('[role=alert]')?.textContent") is None


@in_the_others
def test_an_embedded_board_shows_candidates_once_its_reader_asks(tab, serve, serve_site):
    script = f'<script type="module" src="{serve_site(isolated=False)}embed.js"></script>'
    tab.goto(serve({"index.html": f'<!doctype html>{script}<go-board mode="analysis">{BLUNDER}</go-board>'.encode()}))
    root = "document.querySelector('go-board').shadowRoot"
    assert "MB" in tab.wait_for(f"{root}?.querySelector('.gate button')?.textContent")
    tab.find("go-board").shadow_root.find_element("css selector", ".gate button").click()
    tab.wait_for(f"{root}.querySelectorAll('[data-testid=candidate]').length")


@in_the_others
def test_a_blocked_worker_is_explained(tab, serve, site_url):
    for name in ("no blob", "only blob", "trusted types"):
        policy, advice = BLOCKING_POLICIES[name]
        message = start_failure(open_elsewhere(tab, serve, site_url, policy), threads=1)
        assert advice.format(origin=site_url.rstrip("/")) in message


@in_the_others
def test_the_advice_on_trusted_types_works(tab, serve, site_url):
    start_engine(open_elsewhere(tab, serve, site_url, PASSABLE_POLICIES["trusted types"]), threads=1)
    assert analyze(tab)[0]["moveInfos"]


@in_the_others
def test_the_engine_runs_in_a_sandbox_and_a_crash_settles_its_calls(tab, serve, site_url):
    start_engine(open_elsewhere(tab, serve, site_url, PASSABLE_POLICIES["sandbox"]), threads=1)
    assert analyze(tab)[0]["moveInfos"]
    messages = tab.evaluate("""Promise.all([
      failure(() => all(engine.analyze(endless))), failure(() => engine.python("import os; os.abort()"))
    ])""")
    assert ["engine worker crashed" in message for message in messages] == [True, True]
