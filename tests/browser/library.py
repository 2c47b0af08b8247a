"""The page's library, as its tests use it, and the data that the first release stored."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import ROOT, button, downloaded, menu

# Both are as commit 9f50c44 wrote them, after a review, a drill and the start of a game against the engine.
FIRST_EXPORT = json.loads((ROOT / "tests/data/storage/export-0.1.0.json").read_text(encoding="utf-8"))
FIRST_BROWSER = json.loads((ROOT / "tests/data/storage/browser-0.1.0.json").read_text(encoding="utf-8"))
[LESSON] = [game for game in FIRST_EXPORT["games"] if "review" in game]
CARDS = LESSON["drill"]["cards"]

_STORED = """(store) => new Promise((resolve) => {
    const opening = indexedDB.open("pyengine");
    opening.onsuccess = () => {
        const reading = opening.result.transaction(store).objectStore(store).getAll();
        reading.onsuccess = () => resolve(reading.result);
        opening.result.close();
    };
})"""


def stored_once(page, store, is_awaited):
    for _ in range(1200):
        if is_awaited(stored := page.evaluate(_STORED, store)):
            return stored
        page.wait_for_timeout(100)
    pytest.fail(f"The {store} were never stored as expected.")


def expect_games(page, names):
    menu(page, "My games")
    expect(page.locator(".library bdi")).to_have_text(names)
    button(page, "Close").click()


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files({"name": "games.json", "mimeType": "", "buffer": content})


def import_games(page, *games):
    menu(page, "My games")
    import_file(page, json.dumps(FIRST_EXPORT | {"games": games}).encode())
    expect(page.get_by_text(re.compile("^Imported"))).to_be_visible()


def open_lesson(page, lesson=LESSON):
    import_games(page, lesson)
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Zoë")).click()
    expect(page).to_have_title(re.compile("Zoë"))


def exported(page):
    menu(page, "My games")
    games = json.loads(downloaded(page, "Export everything"))["games"]
    button(page, "Close").click()
    return games


def dues(drill):
    return {number: card["due"] for number, card in drill["cards"].items()}
