"""The page as a user meets it, with the real engine."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
QUIRKS = ROOT / "tests/data/quirks"
SAMPLE = ROOT / "web/src/app/sample.sgf"

# White's second move, in the corner, throws the game away.
BLUNDER = "(;SZ[9]KM[7]RU[Chinese];B[ee];W[eg];B[cf];W[ia];B[gf])"
KO = "(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb])"


@pytest.fixture(scope="module", autouse=True)
def patience():
    """A busy machine must not fail a test, and only a failing test waits this long."""
    expect.set_options(timeout=120_000)
    yield
    expect.set_options(timeout=None)


def open_record(page, record):
    file = record if isinstance(record, Path) else {"name": "game.sgf", "mimeType": "", "buffer": record.encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def spot(page, x, y):
    """Where a point of the board is on the screen."""
    return page.locator(".board").evaluate(
        "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }",
        [x, y],
    )


def expect_counter(page, words):
    expect(page.locator(".counter")).to_have_text(words)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def downloaded(page):
    button(page, "More").click()
    with page.expect_download() as download:
        button(page, "Download SGF").click()
    return download.value.path().read_text(encoding="utf-8")


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.fixture(scope="module")
def bare_site(serve_site):
    return serve_site(nets=())


@pytest.fixture
def bare(page, bare_site):
    """The page on a site with no network, so that no engine starts."""
    errors = []
    page.on("pageerror", errors.append)
    page.goto(bare_site)
    yield page
    assert errors == []


@pytest.fixture(scope="module")
def session(browser, site_url):
    """One page whose engine starts only once, with every address that it asked for."""
    context = browser.new_context()
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    page = context.new_page()
    page.on("pageerror", errors.append)
    page.goto(site_url)
    expect(button(page, "b6c96 · CPU")).to_be_visible()
    yield page, requests
    context.close()
    assert errors == []


@pytest.fixture
def live(session):
    page, _ = session
    yield page
    page.mouse.move(0, 0)
    open_record(page, "(;SZ[2])")  # quickly analysed, and so leaves the cores to the next test
    expect_counter(page, "0 / 0")


def test_a_whole_game_gets_real_analysis_with_no_request_to_another_origin(live, session, site_url):
    moves = len(re.findall(r";[BW]\[", SAMPLE.read_text()))
    assert moves > 200
    open_record(live, SAMPLE)
    expect_counter(live, f"0 / {moves}")
    expect(live.locator(".moves tbody th").first).to_have_text(re.compile(r"^[CDQR](3|4|16|17)$"))
    expect(live.locator(".score dd")).to_have_text(re.compile(r"^([BW]\+)?[0-2]\.\d$"))
    expect(live.locator(".depth")).to_have_text(re.compile(r"^[1-9]\d+ of \d+ positions, 8 visits each|rough"))

    press(live, *["Shift+ArrowRight"] * 4, "ArrowRight", "t")  # White is to play, and well behind
    expect(live.locator(".score dd")).to_have_text(re.compile(r"^B\+([5-9]|[12]\d)\."))
    expect(live.locator(".wash .black").first).to_be_attached()
    expect(live.locator(".wash .white").first).to_be_attached()
    press(live, "t")

    _, requests = session
    assert any(".wasm" in url for url in requests)
    assert [url for url in requests if not url.removeprefix("blob:").startswith((site_url, "data:"))] == []


def test_a_blunder_is_found_and_the_better_line_can_be_followed(live):
    open_record(live, BLUNDER)
    expect(live.locator(".depth")).to_contain_text("only 8 visits a move")
    press(live, "End", "Shift+N")
    expect_counter(live, "3 / 5")
    expect(live.locator(".verdict")).to_contain_text("White’s next move, J9, loses")  # noqa: RUF001
    expect(button(live, "Think longer")).to_be_visible()

    box = live.locator(".candidate.best").bounding_box()
    live.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    numbers = live.locator(".numbers text")
    expect(numbers.nth(2)).to_be_attached()
    for _ in range(20):
        live.mouse.wheel(0, -100)
    expect(numbers).to_have_text(["1"])
    live.mouse.wheel(0, 100)
    expect(numbers).to_have_text(["1", "2"])

    best = live.locator(".moves tbody th").first.inner_text()
    press(live, "Enter")
    expect(live.locator(".verdict")).to_contain_text(f"{best} was the engine")
    button(live, "Back to the game").click()
    expect_counter(live, "3 / 5")


@pytest.mark.parametrize("rest", ["paused", "hidden"])
def test_a_resting_page_does_not_ponder_or_show_another_positions_moves(live, rest):
    open_record(live, "(;SZ[9];B[ee])")
    expect(live.locator(".candidate.best")).to_be_visible()
    press(live, "Escape") if rest == "paused" else set_hidden(live, True)
    press(live, "r", "p")
    live.wait_for_timeout(1500)
    expect(live.locator(".policy")).to_have_count(0)
    if rest == "paused":
        expect(live.locator(".score dd")).not_to_contain_text(".")
    press(live, "Space") if rest == "paused" else set_hidden(live, False)
    expect(live.locator(".policy text").first).to_be_visible()
    press(live, "r")


def test_changing_the_komi_changes_the_analysis_and_the_record(live):
    open_record(live, "(;SZ[9])")
    expect(live.locator(".terms")).to_contain_text("Japanese rules (assumed) · komi 6.5 (assumed)")
    button(live, "Change").click()
    live.get_by_label("Komi", exact=True).fill("-20")
    button(live, "Apply").click()
    expect(live.locator(".terms")).to_contain_text("Japanese rules · komi -20")
    expect(live.locator(".score dd")).to_have_text(re.compile(r"^B\+[23]\d\."))
    assert "RU[Japanese]KM[-20]" in downloaded(live)


@pytest.mark.parametrize(
    "name", ["size21_tt_is_a_point.sgf", "rectangular_13x9.sgf", "midgame_setup_stones.sgf", "ko_retaken_at_once.sgf"]
)
def test_unusual_games_are_analysed_to_the_end(live, name):
    open_record(live, QUIRKS / name)
    expect_counter(live, re.compile(r"0 / [1-9]"))
    press(live, "End")
    expect(live.locator(".depth")).to_contain_text("a move")
    expect(live.locator(".candidate.best")).to_be_visible()
    expect(live.get_by_role("alert")).to_have_count(0)


def test_odd_files_go_through_the_python_reader_and_a_failure_loses_nothing(live):
    open_record(live, QUIRKS / "enc_gbk_no_ca.sgf")
    expect(live.locator(".players")).to_contain_text("黑方")
    open_record(live, QUIRKS / "tygem_handicap3_pass_euc_kr.gib")
    expect(live.locator(".stone.black")).to_have_count(3)
    open_record(live, QUIRKS / "fox_km375.sgf")
    expect(live.locator(".terms")).to_contain_text("Chinese rules · komi 7.5")
    expect(live.locator(".notice.warning")).to_contain_text("375")

    press(live, "ArrowRight")
    open_record(live, QUIRKS / "error_html_page_saved_as_sgf.sgf")
    expect(live.get_by_role("alert")).to_contain_text("not a game record")
    expect_counter(live, "1 / 6")


def test_a_bad_network_file_is_explained_and_the_old_network_goes_on(live, net_path):
    button(live, "b6c96 · CPU").click()
    expect(live.get_by_role("dialog")).to_contain_text("WebAssembly")
    with live.expect_file_chooser() as chooser:
        button(live, "Choose a network file").click()
    chooser.value.set_files({"name": "cut.bin.gz", "mimeType": "", "buffer": net_path("b6c96").read_bytes()[:50_000]})
    expect(live.get_by_role("alert")).to_contain_text(re.compile(r"cut\.bin\.gz.*b6c96 is still in use"))
    button(live, "Dismiss").click()
    button(live, "Close").click()
    open_record(live, BLUNDER)
    expect(live.locator(".candidate.best")).to_be_visible()


def test_a_site_with_no_network_asks_for_a_file_and_uses_it(bare, net_path):
    open_record(bare, BLUNDER)
    expect(bare.get_by_text("This site carries no network")).to_be_visible()
    with bare.expect_file_chooser() as chooser:
        button(bare, "Choose a network file").click()
    chooser.value.set_files(net_path("b6c96"))
    expect(bare.get_by_role("progressbar")).to_be_visible()
    expect(bare.locator(".engine")).to_have_text("Starting the engine")
    expect(bare.locator(".candidate.best")).to_be_visible()
    expect(bare.locator(".engine")).to_contain_text(net_path("b6c96").name.split(".")[0])
    expect(bare.get_by_role("progressbar")).to_have_count(0)


def test_a_failed_start_can_be_tried_again(page, bare_site):
    page.route("**/manifest.json", lambda route: route.fulfill(status=503))
    page.goto(bare_site)
    expect(page.get_by_role("alert")).to_contain_text("503")
    page.unroute("**/manifest.json")
    button(page, "Try again").click()
    expect(page.get_by_text("This site carries no network")).to_be_visible()


def test_keys_step_and_change_branch(bare):
    button(bare, "Try a sample game").click()
    press(bare, "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    expect(bare.locator(".stone")).to_have_count(11)
    open_record(bare, "(;SZ[9];B[aa](;W[bb];B[cc])(;W[dd]C[the other way]))")
    expect_counter(bare, "0 / 3")
    press(bare, "End", "ArrowDown")
    expect(bare.get_by_role("region", name="Comment")).to_have_text("the other way")
    expect(bare.locator(".board")).to_have_accessible_name("Go board, 9 by 9. Move 2: White D6.")


def test_tried_moves_are_saved_as_variations_and_illegal_ones_are_explained(bare):
    open_record(bare, KO)
    expect_counter(bare, "0 / 1")
    button(bare, "Next move").click()
    for x, y, words in [(1, 1, "retake the ko"), (2, 1, "already a stone at C2"), (0, 0, "suicide")]:
        bare.mouse.click(*spot(bare, x, y))
        expect(bare.locator(".toast")).to_contain_text(words)
    press(bare, "Home", "p")
    assert downloaded(bare).endswith("\n(;B[cb])\n(;B[]))\n")


def test_paste_drop_and_copy(bare):
    send = """([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([text], "dropped.sgf"));
        else if (kind === "paste") data.setData("text/plain", text);
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
        return data.getData("text/plain");
    }"""
    bare.evaluate(send, ["paste", BLUNDER])
    expect_counter(bare, "0 / 5")
    bare.evaluate(send, ["drop", KO])
    expect_counter(bare, "0 / 1")
    assert bare.evaluate(send, ["copy", ""]).endswith(";B[cb])\n")

    button(bare, "More").click()
    button(bare, "Paste SGF").click()
    bare.get_by_role("textbox").fill(BLUNDER)
    button(bare, "Open this record").click()
    expect_counter(bare, "0 / 5")


def test_a_collection_has_a_chooser_and_markup_stays_text(bare):
    markup = "<img src=x onerror=alert(1)>"
    open_record(bare, f"(;SZ[9])(;SZ[50:2]PB[{markup}]C[{markup}];B[Xb])")
    bare.get_by_label("Game in this file").select_option(index=1)
    expect(bare.locator(".players")).to_contain_text(markup)
    expect(bare.locator(".comment")).to_have_text(markup)
    expect(bare.locator("main img")).to_have_count(0)
    button(bare, "Last move").click()
    expect(bare.locator(".board")).to_have_accessible_name("Go board, 50 by 2. Move 1: Black AZ1.")


def test_on_a_phone_two_taps_play_a_swipe_steps_and_pause_stays_in_sight(new_context, bare_site):
    page = new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).new_page()
    page.goto(bare_site)
    open_record(page, BLUNDER)
    expect_counter(page, "0 / 5")
    page.touchscreen.tap(*spot(page, 2, 2))
    expect(page.locator(".ghost")).to_be_visible()
    expect(page.locator(".stone")).to_have_count(0)
    page.touchscreen.tap(*spot(page, 2, 2))
    expect_counter(page, "1 / 1")

    device = page.context.new_cdp_session(page)
    for kind, xs in [("touchStart", [100]), ("touchMove", [180]), ("touchMove", [260]), ("touchEnd", [])]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 250} for x in xs]})
    expect_counter(page, "0 / 5")

    page.locator(".moves").scroll_into_view_if_needed()
    expect(button(page, "Pause")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_main_thread_is_never_given_the_engines_work(page, site_url):
    """Timing its pauses would fail on a busy machine. Python and onnxruntime are WebAssembly, so take that away."""
    page.add_init_script("delete globalThis.WebAssembly")  # which workers do not run
    page.goto(site_url)
    open_record(page, BLUNDER)
    expect(page.get_by_role("button", name=re.compile("^Play ")).first).to_be_attached()
    assert page.evaluate("typeof WebAssembly") == "undefined"
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any(url.endswith("manifest.json") for url in fetched)
    assert [url for url in fetched if "/runtime/" in url or "/nets/" in url] == []
