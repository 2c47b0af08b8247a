"""One reading of rules, komi, handicap and turn. web/src/record/game.test.ts holds the page to the same table."""

import json
from pathlib import Path

import pytest

from pyengine.go import BLACK, WHITE, Game, Rules
from pyengine.records import read_records
from pyengine.review.main_line import MainLine

CASES = json.loads(Path(__file__).with_name("terms.json").read_text(encoding="utf-8"))


def read(sgf):
    return read_records(sgf.encode())[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["sgf"])
def test_the_record_its_game_and_its_review_have_the_same_terms(case):
    record = read(case["sgf"])
    terms = record.terms
    assert (terms.rules_name, terms.komi, terms.handicap, terms.first) == tuple(
        case[name] for name in ("rules", "komi", "handicap", "first")
    )
    assert terms.handicap_moves == case.get("handicapMoves", 0)
    assert terms.first_assumed == case.get("firstAssumed", False)
    assert record.game(0).to_play == terms.first
    for position in (record.game(0).position, record.game().position, MainLine(record).positions[-1].position):
        assert (position.rules, position.handicap) == (terms.rules, terms.handicap)
    assert read(record.to_sgf()).terms == terms


def test_a_callers_rules_replace_only_assumed_ones():
    assert read("(;SZ[9];B[ee])").game(default_rules="chinese").rules == Rules.parse("chinese")
    assert read("(;SZ[9]RU[AGA];B[ee])").game(default_rules="japanese").rules == Rules.parse("aga")
    assert read("(;SZ[9]AB[cc][gg])").game(default_rules="chinese").rules.komi == 0.5


def test_a_komi_that_is_chosen_for_a_repaired_fox_handicap_stays():
    repaired = read("(;AP[foxwq]RU[Chinese]HA[0]KM[375];B[pd];B[dp];W[dd])").to_sgf()
    assert read(repaired.replace("KM[0.5]", "KM[7.5]")).komi == 7.5


WITH_A_CAPTURE = "(;SZ[9]HA[2]KM[0.5]RU[{rules}]AB[ba][gg];W[aa];B[ab];W[ee]{interruption};B[cc];W[dd])"


@pytest.mark.parametrize("rules", ["Japanese", "Chinese", "AGA"])
@pytest.mark.parametrize(
    "interruption", [";AB[ii]AW[ia];AE[ii][ia]", ";PL[W];PL[B]", ";B[];B[]", ";AE[ee];AW[ee]PL[B]"]
)
def test_an_interruption_in_mid_game_keeps_the_captures_and_the_handicap(rules, interruption):
    plain = read(WITH_A_CAPTURE.format(rules=rules, interruption="")).game().position
    record = read(WITH_A_CAPTURE.format(rules=rules, interruption=interruption))
    game = record.game()
    copy = game.with_rules(game.rules)
    for position in (game.position, copy.position, MainLine(record).positions[record.move_count].position):
        assert position.board.captures() == {BLACK: 1, WHITE: 0}
        assert (position.handicap, position.white_allowance) == (2, plain.white_allowance)


def test_a_move_out_of_turn_does_not_give_the_button_back():
    game = Game(9, "aga-button")
    for color, vertex in [("B", "E5"), ("W", "pass"), ("W", "C3")]:
        game.play(color, vertex)
    assert (game.position.rules_state.button_free, game.position.white_allowance) == (False, 7.5)
