"""Which mistakes a review puts before the players."""

import json
from itertools import accumulate

import pytest

from pyengine.go import BLACK
from pyengine.review.explanation import ownership_shift
from pyengine.review.state import ReviewState
from tests.diagrams import diagram
from tests.review.given import state_of

CORNER, OTHER_CORNER = "A1 B1 C1 A2 B2 C2", "R1 S1 T1 R2 S2 T2"


def findings_of(state):
    return state.findings(1, 1, True, {})


def cards(state):
    return {each["number"]: each["repeats"] for each in findings_of(state)["keyMistakes"]}


def black_loses(*points):
    """The leads of a game in which White's moves lose nothing."""
    return list(accumulate([0, *(change for each in points for change in (-each, 0))]))


def test_points_lost_in_a_decided_game_count_for_less():
    assert list(cards(state_of([3, -3, 80, 65, 65]))) == [2, 1, 3]


def test_one_point_is_one_card_however_long_it_stays_open_and_shows_its_costliest_moment():
    state = state_of(black_loses(5, *[0] * 30, 9, 4), best={0: "K10", 62: "K10"})
    assert cards(state) == {63: [1], 65: []}


def test_one_unsettled_group_is_one_card_whichever_move_would_settle_it():
    owns = {1: CORNER, 3: CORNER, 5: OTHER_CORNER}
    state = state_of(black_loses(8, 9, 7), best={0: "D1", 2: "A3", 4: "Q1"}, white_owns=owns)
    assert cards(state) == {3: [1], 5: []}


def test_the_cards_are_the_same_after_a_resume_though_most_maps_are_not_stored():
    owns = dict.fromkeys((1, 3, 5), CORNER)
    state = state_of(black_loses(8, 9, 7), best={0: "D1", 2: "A3", 4: "B3"}, white_owns=owns)
    stored = json.loads(json.dumps(findings_of(state)))
    assert not stored["state"]["estimates"][5]["ownership"]
    resumed = ReviewState(state.main_line, "b6c96", "")
    resumed.resume(stored, any_network=False)
    assert cards(resumed) == cards(state) == {3: [1, 5]}


def test_a_forcing_move_that_came_first_does_not_join_two_lessons():
    owns = {1: CORNER, 3: CORNER, 5: OTHER_CORNER}
    state = state_of(black_loses(12, 9, 7), best={0: "D1", 2: "Q1", 4: "Q1"}, white_owns=owns)
    assert cards(state) == {1: [3], 5: []}


def test_the_losing_move_comes_first_and_is_never_a_repeat():
    winrates = {0: 0.99, 1: 0.7, 2: 0.7, 3: 0.2, 4: 0.2, 5: 0.01, 6: 0.01}
    leads = [lead + 22 for lead in black_loses(20, 4, 15)]
    state = state_of(leads, best={0: "K10", 2: "K10"}, winrates=winrates)
    assert (findings_of(state)["losingMove"], list(cards(state).items())) == (3, [(3, [1]), (5, [])])


@pytest.mark.parametrize(
    ("winrates", "result", "number"),
    [
        ([0.5, 0.1, 0.6, 0.1, 0.1], "W+R", 3),
        ([0.5, 0.1, 0.1, 0.1, 0.5], "", None),
        ([0.5, 0.1, 0.1, 0.1, 0.1], "B+T", None),
        ([0.32, 0.28, 0.28, 0.22, 0.2], "W+2.5", None),
        ([0.01, 0.01, 0.01, 0.01, 0.01], "W+R", None),
    ],
    ids=["the last chance", "still open", "the record disagrees", "slipped away", "never in it"],
)
def test_the_losing_move(winrates, result, number):
    state = state_of(black_loses(4, 4), winrates=dict(enumerate(winrates)), result=result)
    assert findings_of(state)["losingMove"] == number


def test_a_plain_better_move_is_preferred_to_one_of_many():
    assert list(cards(state_of(black_loses(8, 7), priors={0: 0.15}))) == [3, 1]


@pytest.mark.parametrize(("best", "indirect"), [("D1", False), ("K10", True)])
def test_a_loss_away_from_both_moves_is_said_to_be(best, indirect):
    [mistake] = findings_of(state_of(black_loses(8), best={0: best}, white_owns={1: CORNER}))["keyMistakes"]
    assert (mistake["ownership"]["area"], mistake["indirect"]) == ("bottom-left", indirect)


def test_the_list_is_scaled_to_the_game():
    findings = findings_of(state_of([0, -5] * 80 + [0]))
    assert findings["players"]["B"]["total"]["mistakes"] == 80
    assert (len(findings["mistakes"]), len(findings["keyMistakes"])) == (20, 10)
    assert {each["number"] for each in findings["keyMistakes"]} <= set(findings["mistakes"])


def test_what_a_move_gained_is_not_among_its_faults():
    board = diagram("""
        X X . . O
        . . . . O
    """).position.board
    black, white = "d" * 10, "<" * 10
    both_die = "<<<dd" * 2
    assert [group["color"] for group in ownership_shift(board, BLACK, "ddd<<" * 2, both_die)["groups"]] == ["B"]
    assert [group["color"] for group in ownership_shift(board, BLACK, black, white)["groups"]] == ["B", "W"]
