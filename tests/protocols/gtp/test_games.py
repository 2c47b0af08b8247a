"""Whole games and their endings."""

import pytest

from pyengine import Game
from tests.protocols.gtp.client import parse_info

# White's stone on B4 is dead, and every border is closed.
SETTLED = """
    . . . X O . .
    . X . X O . .
    . . . X O . .
    . O . X O . .
    . . . X O . .
    . X . X O . .
    . . . X O . .
"""
# The same within territory that Black keeps however often it passes.
PASS_ALIVE = """
    . X . X O . O
    X X X X O O O
    X X X X O . O
    X O . X O O O
    X X X X O . O
    X X X X O O O
    . X . X O . O
"""


@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp-taylor", "aga-button"])
def test_a_game_against_itself_is_legal_and_ends(open_gtp, rules):
    gtp = open_gtp(rules=rules, defaultBoardSize=5, maxVisits=6)
    game = Game(5, rules, cleanup=False)
    while [move for _, move in game.moves[-2:]] != ["pass", "pass"]:
        game.play(game.to_play, gtp(f"genmove {game.to_play}"))
        assert len(game.moves) < 100
    assert gtp("final_score").startswith("B+")


@pytest.mark.parametrize("ending", ["pass", "pass pass"])
@pytest.mark.parametrize(("komi", "score"), [(0.5, "B+5.5"), (6, "0"), (-90, "B+96.0"), (120.5, "W+114.5")])
def test_a_finished_game_is_counted_however_large_the_margin(open_gtp, ending, komi, score):
    gtp = open_gtp(rules="japanese")
    gtp.set_up(SETTLED)
    gtp(f"komi {komi}")
    gtp.play(ending)
    assert gtp("final_score") == score


def test_an_unfinished_game_is_estimated_and_not_counted(open_gtp):
    gtp = open_gtp(rules="chinese", defaultBoardSize=9)
    gtp.play("E5")
    assert float(gtp("final_score")[2:]) < 5  # counted, the whole board would be Black's


@pytest.mark.parametrize(("rules", "score"), [("chinese", "B+6.5"), ("japanese", "B+5.5"), ("tromp-taylor", "W+13.5")])
def test_dead_stones_count_as_the_rules_say(open_gtp, rules, score):
    gtp = open_gtp(rules=rules)
    gtp.set_up(SETTLED)
    gtp("komi 0.5")
    gtp.play("pass pass")
    assert gtp("final_score") == score
    dead = [] if rules == "tromp-taylor" else ["B4"]
    assert gtp("final_status_list dead").split() == dead
    assert len(gtp("final_status_list alive").split()) == 17 - len(dead)
    assert gtp("final_status_list seki") == ""


def test_a_needless_move_becomes_a_friendly_pass(open_gtp):
    def passes(friendly):
        gtp = open_gtp(rules="chinese", friendlyPass=friendly, maxVisits=1, chosenMoveTemperature=5)
        gtp.set_up(PASS_ALIVE)
        gtp("komi 20", "play w pass")
        search = "kata-search_analyze b allow b c4,pass 1"
        return sum(gtp(f"kata-set-param searchRandSeed {seed}", search).endswith("play pass") for seed in range(10))

    assert passes("auto") > passes("false")


def test_an_open_border_is_closed_before_passing(open_gtp):
    gtp = open_gtp(rules="chinese", maxVisits=40)
    gtp.set_up(SETTLED.replace(". . . X O", ". . . . O", 1))
    assert gtp("komi 0.5", "play w pass", "genmove b") == "D7"


@pytest.mark.parametrize(
    ("settings", "move"),
    [
        ({"rules": "tromp-taylor"}, "C4"),
        ({"rules": "tromp-taylor", "cleanupBeforePass": False}, "pass"),
        ({"rules": "chinese"}, "pass"),
        ({"rules": "chinese", "cleanupBeforePass": True}, "C4"),
        ({"rules": "japanese"}, "pass"),
    ],
)
def test_cleanup_comes_before_a_pass_where_dead_stones_would_count(open_gtp, settings, move):
    gtp = open_gtp(**settings)
    gtp.set_up(PASS_ALIVE)
    assert gtp("kata-genmove_analyze b avoid b a1,a7,c1,c7 1").split()[-1] == move


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_a_dispute_is_settled_by_capturing(open_gtp, rules):
    gtp = open_gtp(rules=rules)
    gtp.set_up(SETTLED)
    gtp("komi 0.5")
    gtp.play("pass pass")
    moves = 0
    while gtp("kgs-genmove_cleanup b") != "pass":
        gtp("play w pass")
        assert (moves := moves + 1) < 20
    assert gtp("showboard").split("\n")[5][5] != "O"


def test_a_lost_game_is_resigned_after_some_turns(open_gtp):
    gtp = open_gtp(allowResignation=True, resignConsecTurns=2)
    gtp.set_up(SETTLED)
    gtp("komi 40")
    assert gtp("kata-search b") != "resign"
    assert gtp("genmove b") == "resign"
    assert gtp("showboard").startswith("MoveNum: 0")
    assert gtp("kata-set-param allowResignation false", "genmove b") != "resign"


def test_searches_are_shorter_after_passes_and_when_winning(open_gtp):
    gtp = open_gtp(maxVisits=20, searchFactorAfterOnePass=0.5, searchFactorAfterTwoPass=0.25)
    gtp.play("d4 pass")
    assert gtp.root_visits("b") == 10
    gtp.play("c3 pass")
    assert gtp.root_visits("b") == 5

    gtp = open_gtp(maxVisits=20, searchFactorWhenWinning=0.1, searchFactorWhenWinningThreshold=0.5)
    gtp("komi -20")
    visits = []
    for _ in range(4):
        gtp("clear_cache")
        visits.append(gtp.root_visits("b"))
    assert visits[:3] == [20, 20, 20]
    assert visits[3] < 6


def test_white_plays_a_handicap_game_as_the_stronger_player(open_gtp):
    def white_lead(**settings):
        gtp = open_gtp(defaultBoardSize=9, **settings)
        line = gtp("komi 0.5", "fixed_handicap 2", "kata-search_analyze w rootInfo true").split("\n")[0]
        return parse_info(line)[1]["scoreSelfplay"]

    even = white_lead(dynamicPlayoutDoublingAdvantageCapPerOppLead=0)
    assert white_lead() > even + 1
    assert white_lead(playoutDoublingAdvantage=0) == pytest.approx(even, abs=0.5)


def test_temperature_varies_the_moves(open_gtp):
    def moves(temperature):
        settings = {"chosenMoveTemperatureEarly": temperature, "chosenMoveTemperature": temperature}
        gtp = open_gtp(maxVisits=1, searchRandSeed="", **settings)
        return {gtp("kata-search b") for _ in range(20)}

    assert len(moves(0)) == 1
    assert len(moves(5)) > 1
