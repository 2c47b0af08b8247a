"""The board, the rules and the parameters."""

import json

import pytest

from tests.protocols.gtp.client import Refused


def rows(gtp):
    return [line[3:] for line in gtp("showboard").split("\n") if line[:2].strip().isdigit()]


@pytest.mark.parametrize("line", ["boardsize 4 2", "boardsize 4:2", "rectangular_boardsize 4 2"])
def test_boards_may_be_rectangles(gtp, line):
    gtp(line, "play b D2", "play w a1")
    assert rows(gtp) == [". . . X1", "O2. . ."]


def test_large_boards_need_the_setting(open_gtp):
    with pytest.raises(Refused, match="unacceptable size"):
        open_gtp()("boardsize 21")
    gtp = open_gtp(maxBoardSizeForNNBuffer=27)
    gtp("boardsize 27", "play b AB27")
    assert rows(gtp)[0].endswith("X1")


def test_undo_brings_back_a_capture_and_moves_out_of_turn(gtp):
    gtp("play w a1", "play b a2")
    before = gtp("showboard")
    assert "W stones captured: 1" in gtp("play b b1", "showboard")
    assert gtp("undo", "showboard") == before
    with pytest.raises(Refused, match=r"^cannot undo$"):
        gtp("undo", "undo", "undo")


def test_play_tolerates_a_ko_but_not_an_occupied_point(gtp):
    gtp.set_up(". X O .\nX O . O\n. X O .")
    gtp.play("c2 b2")
    with pytest.raises(Refused, match=r"^illegal move$"):
        gtp("play b b2")


def test_handicaps_leave_white_to_move_with_the_bonus(gtp):
    gtp("boardsize 9", "kata-set-rules chinese")
    assert gtp("fixed_handicap 3") == "C7 G7 C3"
    board = gtp("showboard")
    assert "Next player: White" in board
    assert "Handicap bonus score: 3" in board
    assert gtp("clear_board", "set_free_handicap c3 c7 g7", "showboard") == board


def test_free_handicap_goes_off_the_edge_and_is_capped(gtp):
    stones = gtp("place_free_handicap 3").split()
    assert len(stones) == 3
    assert all(column in "BCDEF" and row in "23456" for column, row in stones)
    assert len(gtp("clear_board", "place_free_handicap 40").split()) == 49 // 4


def test_komi_and_rules_do_not_disturb_each_other_or_the_stones(gtp):
    gtp("komi -3,50", "play b d4", "kata-set-rules japanese", "kata-set-rule suicide true")
    assert gtp("get_komi") == "-3.5"
    assert "X1" in rows(gtp)[3]
    rules = gtp("kata-get-rules")
    assert json.loads(rules).items() >= {"scoring": "TERRITORY", "tax": "SEKI", "suicide": True}.items()
    assert json.loads(gtp("kgs-rules chinese", "kata-get-rules"))["ko"] == "POSITIONAL"
    assert gtp(f"kata-set-rules {rules}", "kata-get-rules") == rules
    with pytest.raises(Refused, match=r"^unacceptable komi$"):
        gtp("komi 500")


def test_a_forced_komi_wins(open_gtp):
    assert open_gtp(ignoreGTPAndForceKomi=5)("komi 9", "get_komi") == "5"


@pytest.mark.parametrize(
    ("settings", "expected", "komi"),
    [
        ({"rules": "aga"}, {"ko": "SITUATIONAL", "whiteHandicapBonus": "N-1"}, "7.5"),
        ({"rules": '{"scoring": "AREA", "hasButton": true}'}, {"hasButton": True}, "7"),
        ({"koRule": "SIMPLE", "scoringRule": "TERRITORY", "multiStoneSuicideLegal": False}, {"tax": "SEKI"}, "6.5"),
        ({"taxRule": "ALL", "whiteBonusPerHandicapStone": 1}, {"tax": "ALL", "whiteHandicapBonus": "N"}, "7.5"),
    ],
)
def test_a_config_gives_rules_in_any_form(open_gtp, settings, expected, komi):
    gtp = open_gtp(**settings)
    assert json.loads(gtp("kata-get-rules")).items() >= expected.items()
    assert gtp("get_komi") == komi


def test_every_listed_parameter_can_be_read_and_written_back(gtp):
    values = gtp("kata-get-params")
    assert sorted(json.loads(values)) == gtp("kata-list-params").split()
    for key in json.loads(values):
        gtp(f"kata-set-param {key} {gtp(f'kata-get-param {key}')}")
    assert gtp(f"kata-set-params {values}", "kata-get-params") == values


def test_a_parameter_takes_effect_and_an_empty_value_resets_it(gtp):
    gtp('kata-set-params {"maxVisits": 5, "playoutDoublingAdvantage": 1.5}')
    assert gtp.root_visits("b") == 5
    assert gtp("kata-get-param playoutDoublingAdvantage") == "1.5"
    assert gtp("kata-set-param playoutDoublingAdvantage", "kata-get-param playoutDoublingAdvantage") == "0.0"
    with pytest.raises(Refused, match="from -3 to 3"):
        gtp("kata-set-param playoutDoublingAdvantage 4")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["true", "false"]),
        ({"antiMirror": False}, ["false", "false"]),
        ({"antiMirror": True, "genmoveAntiMirror": False}, ["false", "true"]),
    ],
)
def test_anti_mirror_is_on_for_play_and_off_for_analysis(open_gtp, settings, expected):
    gtp = open_gtp(**settings)
    assert [gtp(f"kata-get-param {key}") for key in ("genmoveAntiMirror", "antiMirror")] == expected


def test_printsgf_gives_the_game(gtp):
    gtp("komi 6", "fixed_handicap 2", "play w d4", "play b pass")
    assert gtp("printsgf") == "(;FF[4]GM[1]SZ[7]PB[]PW[]HA[2]KM[6]RU[TrompTaylor]AB[ec][ce];W[dd];B[])"
    assert f"RE[{gtp('play w pass', 'final_score')}]" in gtp("printsgf")


def test_the_model_is_described(gtp):
    (model,) = json.loads(gtp("kata-get-models"))
    assert "b6c96" in model["internalName"]
