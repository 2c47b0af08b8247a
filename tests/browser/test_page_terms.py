"""The page, the API and the review read a record's rules, komi, handicap and turn alike."""

import re

import pytest
from playwright.sync_api import expect

from pyengine.records import load_records
from tests.browser.pages import button, copied_sgf, open_record, spot, tab
from tests.records.samples import QUIRKS, READABLE

pytestmark = pytest.mark.usefixtures("patience")

SHARED = QUIRKS.parents[3] / "shared" / "records"
OTHER_PEOPLES = [
    path for folder in ("real", "club") for path in sorted(SHARED.glob(f"{folder}/*.*")) if path.suffix != ".md"
]


def test_assumptions_are_shown_and_a_comment_is_not_obeyed(bare):
    open_record(bare, "(;SZ[9]AB[cc][gg];W[ee])")
    expect(bare.locator(".terms")).to_contain_text("Japanese rules (assumed) · komi 0.5 (assumed) · handicap 2")
    open_record(bare, "(;SZ[9]AB[cc]AW[gg]C[White to play])")
    expect(bare.locator(".terms.turn")).to_contain_text("Black to play (assumed)")
    button(bare, "Switch to White").click()
    expect(bare.locator(".terms.turn")).to_contain_text("White to play")
    assert "PL[W]" in copied_sgf(bare)


@pytest.mark.parametrize(("rules", "where", "words"), [("AGA", ".toast", "repeat"), ("Japanese", ".counter", "4 / 4")])
def test_superko_is_refused_without_an_engine(bare, rules, where, words):
    open_record(bare, f"(;SZ[5]KM[7]RU[{rules}]AB[ba][ab][bc][ee]AW[ca][bb][db][cc];B[cb];W[];B[])")
    tab(bare, "Analyse").click()
    bare.keyboard.press("End")
    bare.mouse.click(*spot(bare, 1, 1))
    expect(bare.locator(where)).to_contain_text(words)


@pytest.mark.slow
@pytest.mark.parametrize("paths", [[QUIRKS / name for name in READABLE], OTHER_PEOPLES], ids=["quirks", "shared"])
def test_the_page_shows_the_terms_that_the_api_gives(bare, paths):
    if not paths:
        pytest.skip(f"other people's records are not in {SHARED}")
    for path in paths:
        record = load_records(path)[0]
        game = record.game(0)
        open_record(bare, "(;SZ[2]GN[Between])")
        expect(bare).to_have_title(re.compile("^Between"))
        open_record(bare, path)
        expect(bare).not_to_have_title(re.compile("^Between"))
        rules = record.terms.rules_name.replace("-", ".")
        handicap = f" · handicap {record.terms.handicap}" if record.terms.handicap else "(?! · handicap)"
        assumed = r"( \(assumed\))?"
        shown = re.compile(rf"{rules} rules{assumed} · komi {game.rules.komi:g}{assumed}{handicap}", re.IGNORECASE)
        expect(bare.locator(".terms").first, path.name).to_contain_text(shown, timeout=30_000)
        expect(bare.locator(f".to-play .pebble.{game.to_play}"), path.name).to_be_visible()
