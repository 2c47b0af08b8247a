"""Ways in which the page could lose a game, a review or a drill's progress. No engine runs: the review is imported."""

import re
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from tests.browser.library import (
    CARDS,
    FIRST_BROWSER,
    LESSON,
    dues,
    expect_games,
    exported,
    import_games,
    open_lesson,
    stored_once,
)
from tests.browser.pages import (
    QUIRKS,
    button,
    copied_sgf,
    expect_accessible,
    expect_counter,
    menu,
    open_record,
    press,
    spot,
    tab,
)

pytestmark = pytest.mark.usefixtures("patience")

TITLE = "Zoë vs 黑方"
DAY = 86_400_000


def record(name):
    return f"(;SZ[9]KM[7]RU[Chinese]GN[{name}];B[ee])"


def files(**texts):
    return [{"name": f"{name}.sgf", "mimeType": "", "buffer": text.encode()} for name, text in texts.items()]


def expect_reviewed(page):
    expect(page.locator(".depth")).to_have_attribute("data-state", "finished")
    expect(page.get_by_test_id("mistake").first).to_be_visible()


def test_what_the_first_release_stored_opens_whole(page, bare_site):
    page.goto(bare_site + "blank.html")
    page.evaluate(
        """({ stores, ...areas }) => new Promise((resolve) => {
            for (const area of ["localStorage", "sessionStorage"]) Object.assign(window[area], areas[area]);
            const opening = indexedDB.open("pyengine", 1);
            opening.onupgradeneeded = () => {
                const create = (name, keyPath) => opening.result.createObjectStore(name, { keyPath });
                const made = { games: create("games", "id"), reviews: create("reviews", "id") };
                made.games.createIndex("length", "sgf.length");
                create("networks", "name");
                for (const name in stores) for (const row of stores[name]) made[name].put(row);
            };
            opening.onsuccess = () => resolve(opening.result.close());
        })""",
        FIRST_BROWSER,
    )
    page.goto(bare_site)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(tab(page, "Play")).to_have_attribute("aria-current", "page")
    expect_counter(page, "2 / 2")
    expect(page.locator(".clock")).to_have_count(2)
    assert LESSON in exported(page)

    page.goto(bare_site + FIRST_BROWSER["fragment"])
    expect_counter(page, "3 / 4")
    expect_reviewed(page)
    assert dues(exported(page)[0]["drill"]) == dues(LESSON["drill"])


def test_a_double_click_deletes_one_game_and_undo_brings_back_all(bare):
    bare.locator("#record-file").set_input_files(files(a=record("A"), b=record("B"), c=record("C")))
    menu(bare, "My games")
    names = bare.locator(".library bdi")
    expect(names).to_have_text(["A", "B", "C"])
    button(bare, "Delete B").click()
    expect(names).to_have_text(["A", "C"])
    button(bare, "Delete C").hover()
    bare.mouse.down(click_count=2)  # the second half of a double click, on the row that has moved up
    bare.mouse.up(click_count=2)
    button(bare, "Delete A").click()
    expect(bare.get_by_text("Deleted B, A.")).to_be_visible()
    expect(names).to_have_text(["C"])
    button(bare, "Undo").click()
    expect(names).to_have_text(["A", "B", "C"])


@pytest.mark.parametrize("is_open", [False, True])
def test_an_import_keeps_the_later_answers_and_the_finished_review_of_both_sides(bare, is_open):
    first, second = CARDS
    ours, theirs = deepcopy(LESSON), deepcopy(LESSON)
    ours["review"] |= {"done": False, "visits": 10}
    ours["drill"]["cards"][first] = {"streak": 1, "due": CARDS[first]["due"] + 2 * DAY}
    theirs["drill"]["cards"][second] = {"streak": 1, "due": CARDS[second]["due"] + 2 * DAY}
    if is_open:
        open_lesson(bare, ours)
    else:
        import_games(bare, ours)
        button(bare, "Close").click()
    import_games(bare, theirs)
    expect(bare.locator("html")).not_to_have_attribute("data-theme", "dark")
    button(bare, "Close").click()
    bare.reload()
    [game] = exported(bare)
    assert game["review"] == LESSON["review"]
    assert dues(game["drill"]) == {number: card["due"] + 2 * DAY for number, card in CARDS.items()}


def test_every_file_and_every_game_of_a_collection_is_kept_and_the_chooser_survives_a_reload(bare):
    chosen = files(one=record("A"), bad="no record", two=record("B") + record("C"))
    bare.locator("#record-file").set_input_files(chosen)
    expect(bare.get_by_role("alert")).to_contain_text("Could not open bad.sgf")
    expect(bare.locator(".toast")).to_have_text("3 games are in My games.")
    bare.locator(".chooser").select_option(index=2)
    stored = stored_once(bare, "games", lambda games: len(games) == 3)
    assert sorted(game["name"] for game in stored) == ["one.sgf", "two.sgf", "two.sgf"]
    bare.reload()
    expect(bare).to_have_title(re.compile("^C"))
    expect(bare.locator(".chooser option")).to_have_text([re.compile(f"{name}$") for name in "ABC"])
    bare.locator("#record-file").set_input_files(chosen[2:])
    expect(bare.locator(".chooser option")).to_have_count(2)
    assert len(exported(bare)) == 3


def test_the_review_and_drill_of_another_main_line_survive_a_reload(bare):
    open_lesson(bare)
    tab(bare, "Edit").click()
    expect(bare.locator(".tree")).to_be_visible()
    press(bare, "Home")
    bare.mouse.click(*spot(bare, 2, 2))
    button(bare, "Make main line").click()
    stored_once(bare, "reviews", lambda rows: ["aside" in row for row in rows] == [True])
    bare.reload()
    expect_counter(bare, "1 / 1")
    press(bare, "ArrowDown")
    button(bare, "Make main line").click()
    tab(bare, "Review").click()
    expect_reviewed(bare)
    assert dues(exported(bare)[0]["drill"]) == dues(LESSON["drill"])


def test_the_same_file_opens_the_copy_with_the_tried_move_and_offers_the_original(bare):
    open_lesson(bare)
    bare.mouse.click(*spot(bare, 2, 2))
    tried = copied_sgf(bare)
    assert tried != LESSON["sgf"]
    bare.reload()
    open_record(bare, LESSON["sgf"])
    expect(bare.get_by_text("This is your copy")).to_be_visible()
    expect_reviewed(bare)
    expect_accessible(bare)
    assert copied_sgf(bare) == tried
    expect_games(bare, [TITLE])

    button(bare, "Open the original").click()
    expect_reviewed(bare)
    games = exported(bare)
    assert [game["sgf"] for game in games] == [LESSON["sgf"], tried]
    assert all(dues(game["drill"]) == dues(LESSON["drill"]) for game in games)


def test_a_shared_diagram_keeps_its_stones_without_liberties(bare, new_context):
    open_record(bare, "(;SZ[9]KM[7]RU[Chinese]AB[aa]AW[ab][ba])")
    expect(bare.locator(".study .stone")).to_have_count(3)
    menu(bare, "Share and download")
    field = bare.get_by_role("textbox", name="Link")
    expect(field).to_have_value(re.compile("#game=1"))
    friend = new_context().new_page()
    friend.goto(field.input_value())
    expect(friend.locator(".study .stone")).to_have_count(3)


def test_another_encoding_corrects_the_stored_game_and_a_dismissed_note_stays_away(bare):
    open_record(bare, QUIRKS / "enc_gbk_no_ca.sgf")
    for encoding, name in [("Windows-1252", "ºÚ·½"), ("GB18030", "黑方")]:
        button(bare, "More").click()
        button(bare.locator("#menu"), "Text encoding").click()
        bare.get_by_role("dialog").get_by_role("combobox").select_option(encoding)
        button(bare, "Apply").click()
        expect(bare.locator(".players")).to_contain_text(name)
    expect_games(bare, ["黑方 vs 白方"])

    open_record(bare, QUIRKS / "enc_gbk_no_ca.sgf")
    expect(button(bare.locator(".notice"), "Text encoding")).to_be_visible()
    button(bare, "Dismiss").click()
    bare.reload()
    expect(bare.locator(".players")).to_contain_text("黑方")
    expect(bare.locator(".notice.warning")).to_have_count(0)


def test_a_download_is_named_after_its_game_and_the_search_finds_what_a_row_shows(bare):
    open_lesson(bare)
    with bare.expect_download() as download:
        menu(bare, "Download SGF")
    assert download.value.suggested_filename == f"{TITLE} 2021-11.sgf"
    open_record(bare, "(;SZ[5];B[cc])", "")
    menu(bare, "My games")
    for words, name in [("reviewed 4 moves", TITLE), ("zoe vs", TITLE), ("black vs white 1 move", "Black vs White")]:
        bare.get_by_role("searchbox").fill(words)
        expect(bare.locator(".library bdi")).to_have_text([name])
