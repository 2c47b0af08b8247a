"""The page before any engine runs: opening records, the board, the keys, languages and accessibility."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    button,
    copied_sgf,
    expect_accessible,
    expect_counter,
    open_record,
    press,
    spot,
    tab,
)

pytestmark = pytest.mark.usefixtures("patience")

SHORT = "(;SZ[9]KM[7]RU[Chinese];B[ee];W[eg];B[cf];W[ia];B[gf])"
KO = "(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb])"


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
    assert copied_sgf(bare).endswith("\n(;B[cb])\n(;B[]))\n")


def test_the_keyboard_alone_plays_a_move_and_screen_readers_hear_it(bare):
    open_record(bare, SHORT)
    expect_counter(bare, "0 / 5")
    press(bare, "ArrowRight", "b")
    heard = bare.get_by_role("status")
    expect(heard.filter(has_text="E5, Black")).to_be_attached()
    press(bare, "ArrowUp", "ArrowLeft")
    expect(heard.filter(has_text="D6, empty")).to_be_attached()
    press(bare, "Enter")
    expect(heard.filter(has_text="Move 2: White D6.")).to_be_attached()
    expect(tab(bare, "Analyse")).to_have_attribute("aria-current", "page")
    press(bare, "Escape", "ArrowLeft", "1")
    expect_counter(bare, "1 / 5")
    expect(tab(bare, "Review")).to_have_attribute("aria-current", "page")


def test_paste_drop_and_copy(bare):
    send = """([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([text], "dropped.sgf"));
        else data.setData("text/plain", text);
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
    }"""
    bare.evaluate(send, ["paste", SHORT])
    expect_counter(bare, "0 / 5")
    bare.evaluate(send, ["drop", KO])
    expect_counter(bare, "0 / 1")
    assert copied_sgf(bare).endswith(";B[cb])\n")

    button(bare, "More").click()
    button(bare, "Paste SGF or a link").click()
    bare.get_by_role("textbox").fill(SHORT)
    button(bare, "Open this record").click()
    expect_counter(bare, "0 / 5")


def test_a_link_opens_a_record_and_a_refused_one_says_what_to_do(bare, bare_site, serve):
    sharing = serve({"game.sgf": SHORT.encode()}, {"Access-Control-Allow-Origin": "*"})
    bare.goto(f"{bare_site}?game={sharing}game.sgf")
    expect_counter(bare, "0 / 5")
    assert bare.url == bare_site

    for link, words in [(f"{sharing}gone.sgf", "error 404"), (serve({"ko.sgf": KO.encode()}) + "ko.sgf", "Download")]:
        button(bare, "More").click()
        button(bare, "Paste SGF or a link").click()
        bare.get_by_role("textbox").fill(link)
        button(bare, "Open this record").click()
        expect(bare.get_by_role("alert")).to_contain_text(words)
        expect_counter(bare, "0 / 5")


def test_a_collection_has_a_chooser_and_markup_stays_text(bare):
    markup = "<img src=x onerror=alert(1)>"
    open_record(bare, f"(;SZ[9];B[aa])(;SZ[50:2]PB[{markup}]C[{markup}];B[Xb])")
    bare.get_by_label("Game in this file").select_option(index=1)
    expect(bare.locator(".players")).to_contain_text(markup)
    expect(bare.locator(".comment")).to_have_text(markup)
    expect(bare.locator("main img")).to_have_count(0)
    button(bare, "Last move").click()
    expect(bare.locator(".board")).to_have_accessible_name("Go board, 50 by 2. Move 1: Black AZ1.")


def test_on_a_phone_two_taps_play_a_swipe_steps_and_pause_stays_in_sight(new_context, bare_site):
    page = new_context(**PHONE).new_page()
    page.goto(bare_site)
    open_record(page, SHORT)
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

    page.locator(".players").scroll_into_view_if_needed()
    expect(button(page, "Pause")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    ("locale", "sample", "next_mistake", "machine"),
    [
        ("zh-CN", "试试示例对局", "下一个失误", "机器翻译"),
        ("ja-JP", "サンプルを試す", "次の悪手", "機械翻訳"),
        ("ko-KR", "예시 대국 보기", "다음 실수", "기계 번역"),
    ],
)
def test_the_browsers_language_is_used_and_marked(new_context, bare_site, locale, sample, next_mistake, machine):
    page = new_context(locale=locale, **PHONE).new_page()
    page.goto(bare_site)
    expect(page.get_by_role("main")).to_contain_text(machine)
    expect(page.locator("html")).to_have_attribute("lang", locale[:2])
    button(page, sample).tap()
    expect(button(page, next_mistake)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_part_that_cannot_be_downloaded_is_reported_and_the_game_stays(new_context, bare_site):
    page = new_context(service_workers="block").new_page()
    page.goto(bare_site)
    open_record(page, SHORT)
    expect_counter(page, "0 / 5")
    page.route("**/assets/*", lambda route: route.abort())
    tab(page, "Drill").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    page.unroute("**/assets/*")
    with page.expect_navigation():
        button(page, "Try again").click()
    expect_counter(page, "0 / 5")


def test_the_screens_that_need_no_engine_are_accessible(bare):
    expect(bare.get_by_text("This site carries no network")).to_be_visible()
    expect_accessible(bare)
    open_record(bare, SHORT)
    expect_counter(bare, "0 / 5")
    button(bare, "More").click()
    expect_accessible(bare)
    press(bare, "Escape")
    in_menu = ["My games", "Paste SGF or a link", "Share and download", "Settings", "Benchmark", "Keys and colours"]
    for clicks in [*(["More", item] for item in in_menu), ["Change"], ["Edit", "Game information"]]:
        for name in clicks:
            button(bare, name).click()
        expect(bare.get_by_role("dialog")).to_be_visible()
        expect_accessible(bare)
        button(bare, "Close").click()
    for mode, words in [("Edit", "Delete from here"), ("Drill", "Practise your mistakes"), ("Play", "New game")]:
        tab(bare, mode).click()
        expect(bare.get_by_role("main")).to_contain_text(words)
        expect_accessible(bare)
    button(bare, "pyengine: Start page").click()
    expect(bare.get_by_role("region", name="My games")).to_contain_text("5 moves")
    expect_accessible(bare)


def test_the_check_for_accessibility_can_fail(bare):
    expect(button(bare, "Open a game")).to_be_visible()
    bare.add_style_tag(content=".lead { color: light-dark(#000, #222) !important }")
    with pytest.raises(AssertionError, match="color-contrast"):
        expect_accessible(bare)
