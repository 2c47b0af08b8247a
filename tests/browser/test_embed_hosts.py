"""The embedded board on every kind of host, with the site on a second origin. Also the examples in docs/embed.md."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from buildtools.chromium import FLAGS
from pyengine.hosting.headers import ISOLATION_HEADERS, SHARING_HEADERS
from tests.browser.boards import OPENING, REVIEWED, blog_page, expect_analysis, expect_stones, start_katago
from tests.browser.engines import manifest_of
from tests.browser.pages import ROOT, button, expect_counter

BOARD = f"<go-board mode=analysis visits=10>{OPENING}</go-board>"
FRAMED = f"embed.html?mode=analysis&visits=10&sgf={quote(OPENING)}"


def documented(language, site):
    text = (ROOT / "docs/embed.md").read_text(encoding="utf-8").replace("https://example.org/go/", site)
    return re.findall(rf"```{language}\n(.*?)\n```", text, re.DOTALL)


def policy(site):
    [least] = documented("text", site)
    return least


def analyses(board):
    start_katago(board)
    expect_analysis(board)


def test_another_origin_with_the_documented_policy_no_isolation_and_the_site_under_a_path(page, blog, assets):
    page.add_init_script("refused = []; addEventListener('securitypolicyviolation', (e) => refused.push(e.blockedURI))")
    board = blog(BOARD, headers={"Content-Security-Policy": policy(assets)})
    analyses(board)
    assert not page.evaluate("crossOriginIsolated")
    expect(board.locator(".stage")).to_have_css("display", "flex")
    assert set(page.evaluate("refused")) <= {"data"}  # the blog's own icon


def test_the_documented_examples_work(page, blog, assets):
    with page.expect_console_message(lambda message: re.fullmatch(r"[A-J]\d", message.text), timeout=120_000):
        boards = blog("\n".join(documented("html", assets)), {"game.sgf": REVIEWED})
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(boards.locator(".counter")).to_have_text(["80 / 171", "2 / 2", "1 / 1", "171 / 171", "3"])
    expect(boards.nth(2).locator(".comment")).to_have_text("Black <3 the centre & takes it.")
    expect(boards.nth(3).locator(".comment")).to_have_css("font-family", "serif")
    expect(page.frame_locator("iframe").locator(".counter")).to_have_text("80 / 171")


def test_plain_http_away_from_localhost(launch_browser, serve, assets, patience):
    browser = launch_browser(args=[*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"])
    page = browser.new_page()
    host = serve({"index.html": blog_page(assets.replace("127.0.0.1", "assets.test"), BOARD)})
    page.goto(host.replace("127.0.0.1", "blog.test"))
    assert not page.evaluate("isSecureContext")
    analyses(page.locator("go-board"))
    expect(page.get_by_role("link", name="Open in the app")).to_have_attribute("href", re.compile("#game="))
    browser.close()


@pytest.mark.parametrize("sandbox", ["", pytest.param("sandbox=allow-scripts", marks=pytest.mark.slow)])
def test_the_iframe_form_on_a_site_that_forbids_scripts(page, serve, site_url, patience, sandbox):
    html = f'<!doctype html><iframe src="{site_url}{FRAMED}&colour=red" width=480 height=680 {sandbox}></iframe>'
    page.goto(
        serve({"index.html": html.encode()}, {"Content-Security-Policy": f"default-src 'none'; frame-src {site_url}"})
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator("body > p")).to_contain_text('"colour"')
    analyses(frame.locator("go-board"))
    assert frame.locator("html").evaluate("(html) => html.scrollHeight <= innerHeight")


def test_the_documented_frame_opens_its_position_in_an_isolated_app(page, serve, site_url, patience):
    page.goto(serve({"index.html": documented("html", site_url)[-1].encode()}))
    link = page.frame_locator("iframe").get_by_role("link", name="Open in the app")
    expect(link).to_have_attribute("href", re.compile("#game="))
    with page.context.expect_page() as opened:
        link.click()
    expect_counter(opened.value, re.compile("80 / 171"))


@pytest.mark.slow
def test_the_element_inside_another_sites_frame(page, serve, assets, patience):
    inner = serve({"index.html": blog_page(assets, BOARD)})
    page.goto(serve({"index.html": f'<!doctype html><iframe src="{inner}" width=560 height=700></iframe>'.encode()}))
    analyses(page.frame_locator("iframe").locator("go-board"))


@pytest.mark.slow
def test_an_isolated_page(page, blog):
    analyses(blog(BOARD, headers=ISOLATION_HEADERS))
    assert page.evaluate("crossOriginIsolated")


@pytest.mark.parametrize(
    ("removed", "advice"),
    [
        (r"worker-src [^;]*", "worker-src"),
        (r" 'wasm-unsafe-eval'", "wasm-unsafe-eval"),
        (r"connect-src.*", "connect-src"),
    ],
)
def test_a_policy_that_blocks_the_engine_is_named(blog, assets, removed, advice):
    board = blog(BOARD, headers={"Content-Security-Policy": re.sub(removed, "", policy(assets))})
    expect_stones(board, 2)
    if advice != "connect-src":
        start_katago(board)
    expect(board.get_by_role("alert")).to_contain_text(advice)


def test_a_site_without_cors_for_the_engine_is_told_to_send_it(page, blog, serve_site, built_site):
    site = serve_site(isolated=False, cors=False)
    page.route(f"{site}embed.js", lambda route: route.fulfill(path=built_site / "embed.js", headers=SHARING_HEADERS))
    expect(blog(BOARD, site=site).get_by_role("alert")).to_contain_text("Access-Control-Allow-Origin")


def test_a_missing_file_is_named_and_can_be_tried_again(page, blog, built_site):
    missing = manifest_of(built_site)["files"]["stdlib"]["url"]
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404, headers=SHARING_HEADERS))
    board = blog(BOARD)
    start_katago(board)
    expect(board.get_by_role("alert")).to_contain_text(re.compile(f"{missing}.*404"))
    page.context.unroute(f"**/{missing}")
    button(board, "Try again").click()
    expect_analysis(board)


def test_a_network_that_the_site_lacks_is_named_and_none_offers_no_engine(blog):
    boards = blog(f"<go-board mode=analysis network=b40>{OPENING}</go-board><go-board network=none></go-board>")
    expect(boards.first.get_by_role("alert")).to_contain_text('no network named "b40". It carries: b6c96')
    expect(button(boards.last, "Next move")).to_be_visible()
    expect(button(boards.last, "Ask KataGo")).to_have_count(0)
