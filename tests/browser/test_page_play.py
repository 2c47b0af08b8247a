"""Games against the engine, as a user plays them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, copied_sgf, expect_accessible, expect_counter, on_one_core, press, spot, tab

pytestmark = pytest.mark.usefixtures("patience")


@pytest.fixture(scope="module")
def table(browser, site_url):
    context = on_one_core(browser.new_context())
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(site_url)
    button(page, "Play the engine").click()
    yield page
    context.close()
    assert errors == []


def start(page, **choices):
    expect(page.locator(".new-game, .turn")).to_be_visible()
    if page.locator(".turn").count():
        button(page, "New game").click()
    for label, option in {"Opponent": "1 · Beginner", "Handicap": "None", "Rules": "Japanese", **choices}.items():
        page.get_by_role("combobox", name=label).select_option(label=option)
    button(page, "Start the game").click()


def expect_headline(page, words):
    expect(page.locator(".turn h2")).to_have_text(words)


def seconds_left(page):
    minutes, seconds = page.locator(".clock strong").first.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_9x9_game_survives_a_reload_is_scored_and_goes_to_review(table):
    start(table, Clock="30 min, then 5 × 30 s")  # noqa: RUF001
    table.mouse.click(*spot(table, 4, 4))  # before the engine is up, so it waits for its ruling
    expect_counter(table, "2 / 2")
    table.mouse.click(*spot(table, 4, 4))
    expect(table.locator(".toast")).to_contain_text("already a stone at E5")
    expect(table.locator(".clock strong").first).not_to_have_text(re.compile("30:00|29:59"))
    before = seconds_left(table)

    table.reload()
    expect_counter(table, "2 / 2")
    assert before - 60 < seconds_left(table) <= before
    expect_headline(table, "Your turn")
    press(table, "p")
    expect_counter(table, "4 / 4")
    button(table, "Undo").click()
    expect_counter(table, "2 / 2")

    for moves in range(4, 200, 2):
        press(table, "p")
        expect_counter(table, f"{moves} / {moves}")
        expect_headline(table, re.compile("^Your turn| wins by "))
        if table.locator(".sums").count():
            break
    assert moves < 80
    totals = table.locator(".sums tr").last.locator("td")
    black, white = map(float, totals.all_inner_texts())
    expect_headline(table, f"White wins by {white - black:g} points")
    expect_accessible(table)

    def toggle():
        box = table.locator(".stone.white").first.bounding_box()
        table.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    toggle()
    expect(totals.last).not_to_have_text(f"{white:g}")
    toggle()
    expect(totals.last).to_have_text(f"{white:g}")
    button(table, "Accept the score").click()
    assert f"RE[W+{white - black:.1f}]" in copied_sgf(table)

    button(table, "Change").click()
    table.get_by_role("spinbutton", name="Komi").fill("16.5")
    button(table, "Apply").click()
    expect_headline(table, f"White wins by {white - black + 10:g} points")

    button(table, "Review this game").click()
    expect(tab(table, "Review")).to_have_attribute("aria-current", "page")
    expect(table.locator(".depth")).to_have_attribute("data-state", re.compile("sharpening|finished"))
    tab(table, "Play").click()


def test_with_a_handicap_the_engine_begins_and_the_user_may_resign(table):
    start(table, Handicap="3 stones", Rules="Chinese", Clock="None")
    expect_counter(table, "1 / 1")
    expect(table.locator(".stone.black")).to_have_count(3)
    button(table, "Resign").click()
    button(table.get_by_role("dialog"), "Resign").click()
    expect_headline(table, "White wins by resignation")
    assert re.search(r"RU\[Chinese\]KM\[0.5\].*HA\[3\]AB\[cg\]\[gc\]\[cc\]RE\[W\+R\].*;W\[..\]\)", copied_sgf(table))


def test_the_clock_stands_while_paused_and_then_runs_out(table):
    table.clock.install()
    start(table, Clock="1 min, then 3 × 10 s")  # noqa: RUF001
    expect_headline(table, "Your turn")
    button(table, "Pause").click()
    table.clock.fast_forward(100_000)
    expect_headline(table, "Paused")
    button(table, "Resume").click()
    button(table, "Resign").click()
    table.clock.fast_forward(100_000)
    expect_headline(table, "White wins on time")
    button(table.get_by_role("dialog"), "Resign").click()
    expect(table.get_by_role("dialog", include_hidden=True)).to_have_count(0)
    expect_headline(table, "White wins on time")
    button(table, "New game").click()
    expect_accessible(table)
