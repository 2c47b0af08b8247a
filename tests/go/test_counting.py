"""The count of a finished game."""

import pytest

from pyengine.go import Game
from pyengine.go.counting import count_game
from tests.diagrams import diagram, play, vertices

WALLS = """
    . . . X O . . . .
    . . . X O . . . .
    . X . X O . O . .
    . . . X O . . . .
    . . X X O O . X .
    . . . X O . . . .
    . X . X O . O . .
    . . . X O . . . .
    . . . X O . . . .
"""


def counted(game, *dead):
    return count_game(game.position, game.grid.set_of(map(game.grid.parse, dead)))


def on_the_board(drawn, rules):
    """White's margin before komi."""
    game = diagram(drawn, rules)
    return counted(game).white_margin - game.rules.komi


def test_dead_stones_are_prisoners_under_territory_scoring_and_only_area_under_area_scoring():
    japanese = counted(diagram(WALLS, "japanese"), "H5")
    assert (japanese.black.total, japanese.white.prisoners, japanese.white.total) == (24, 1, 33 + 1 + 6.5)
    assert counted(diagram(WALLS, "chinese"), "H5").result == "W+16.5"


def test_a_stone_that_is_left_alive_voids_the_territory_around_it():
    assert counted(diagram(WALLS, "japanese")).result == "B+17.5"


def test_captured_stones_are_prisoners():
    game = play(diagram(WALLS, "japanese", cleanup=False), "pass G5 pass J5 pass H4 pass H6")
    assert (counted(game).white.prisoners, counted(game).white.territory.bit_count()) == (1, 29)


def test_open_neutral_points_do_not_void_territory():
    drawn = """
        . . X . O .
        . . X . O .
        . . X . O .
    """
    assert on_the_board(drawn, "japanese") == on_the_board(drawn, "stone-scoring") == -3


def test_eyes_in_seki_count_only_where_the_rules_say_so():
    drawn = """
        . X . O O . X .
        X X X O O X X X
    """
    assert on_the_board(drawn, {"scoring": "TERRITORY", "tax": "NONE"}) == -2
    assert on_the_board(drawn, "japanese") == 0


def test_a_seki_may_have_eyes_of_two_points():
    sheet = counted(diagram(". . X . O . . O\nX X X X O O O O", "japanese"))
    assert (sheet.black.territory, sheet.white.territory) == (0, 0)


def test_a_seki_leaves_the_territory_beside_it_alone():
    game = diagram(
        """
        . X . O . O X . .
        X X O O O O X . .
        O O X X X X X . .
        . O O O O O X . .
        . . . . . O X . .
        """,
        "japanese",
    )
    assert "A5" not in vertices(game, counted(game).black.territory)
    assert (counted(game).black.total, counted(game).white.total) == (10, 6 + 6.5)


@pytest.mark.parametrize(("rules", "is_a_point"), [("japanese", False), ("chinese", True)])
def test_a_point_that_must_be_connected_is_area_but_no_territory(rules, is_a_point):
    game = diagram(
        """
        . . X . X . O .
        . . X X O O O .
        . . X O O . . .
        """,
        rules,
    )
    assert ("D3" in vertices(game, counted(game).black.territory)) == is_a_point


def test_each_group_pays_the_group_tax():
    sheet = counted(diagram(". . X O . O X . .\n. . X O . O X . .\n. . X O . O X . .", "stone-scoring"))
    assert (sheet.black.tax, sheet.black.total, sheet.white.tax, sheet.white.total) == (-4, 14, -2, 7 + 7.5)


@pytest.mark.parametrize(
    ("moves", "buttons"), [("", (0.5, 0)), ("pass pass pass", (0.5, 0)), ("A1 pass pass", (0, 0.5))]
)
def test_the_button_goes_to_the_first_to_pass(moves, buttons):
    sheet = counted(play(diagram(WALLS, "aga-button"), moves), "H5")
    assert (sheet.black.button, sheet.white.button) == buttons


@pytest.mark.parametrize(("rules", "points"), [("chinese", 2), ("aga", 1), ("japanese", 0)])
def test_the_compensation_for_a_handicap_is_not_komi(rules, points):
    white = counted(Game(9, rules, 0.5, setup=[("B", "C3"), ("B", "G7")])).white
    assert (white.handicap, white.komi, white.total) == (points, 0.5, points + 0.5)


@pytest.mark.parametrize("rules", ["tromp-taylor", "chinese", "japanese", "aga-button", "stone-scoring", "new-zealand"])
def test_a_board_with_nothing_left_on_it_counts_as_in_the_search(rules):
    game = play(diagram(WALLS, rules, cleanup=False), "pass G5 A1 J5 pass H4 A3 H6 pass pass")
    assert counted(game).white_margin == game.position.white_score()
