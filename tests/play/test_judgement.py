"""Handicap play, resigning, and moving without the network."""

import pytest

from pyengine.go import BLACK, PASS, WHITE, Game, fixed_handicap, grid_of
from pyengine.play.handicap import black_advantage, white_doubling
from pyengine.play.params import PlayParams
from pyengine.play.reflex import reflex_move
from pyengine.play.resignation import should_resign
from pyengine.search.analysis import Outlook
from tests.diagrams import diagram, play


def handicap_game(stones, moves=0):
    grid = grid_of(19, 19)
    game = Game(19, "chinese", 0.5, setup=[(BLACK, grid.vertices[point]) for point in fixed_handicap(grid, stones)])
    for point in range(moves):
        game.play(game.to_play, grid.vertices[point] if point < 2 else "pass")
    return game


def outlooks(white_winrate, white_lead, count=3):
    return [Outlook(white_winrate, white_lead, white_lead, 10, 0, 0)] * count


def test_handicap_stones_count_whether_placed_or_played():
    game = Game(19, "chinese", 0.5)
    for vertex in ("D4", "Q16", "D16"):
        game.play(BLACK, vertex)
    assert black_advantage(play(game, "Q4 K10")) == black_advantage(handicap_game(3)) == 2 * 15 + 6.5 - 3


def test_doubling_starts_from_the_handicap_and_follows_the_game():
    assert white_doubling(Game(19), 0.045, 0, None) == 0
    assert white_doubling(handicap_game(9), 0.045, 0, None) == 2.75
    assert white_doubling(Game(19, komi=40), 0.045, 0, None) == -1.25
    game = handicap_game(4, moves=2)
    assert [white_doubling(game, 0.045, 1, value) for value in (-0.95, -0.7, 0)] == [1.125, 1, 0.875]
    assert white_doubling(game, 0.045, 2, -1) == 2
    assert white_doubling(game, 0.045, 0, 1) == 0


@pytest.mark.parametrize(
    ("seen", "settings", "resigns"),
    [
        (outlooks(0.99, 20), {}, True),
        (outlooks(0.99, 20, count=2), {}, False),
        (outlooks(0.9, 20, count=1) + outlooks(0.99, 20, count=2), {}, False),
        (outlooks(0.01, -20), {}, False),
        (outlooks(0.99, 20), {"resign_min_score_difference": 25}, False),
        (outlooks(0.99, 20), {"resign_min_moves_per_board_area": 0.1}, False),
    ],
)
def test_black_resigns_only_a_game_that_stays_lost(seen, settings, resigns):
    assert should_resign(Game(19), BLACK, seen, PlayParams(allow_resignation=True, **settings)) is resigns


@pytest.mark.parametrize(
    ("moves", "lead", "resigns"), [(20, -200, False), (80, -50, False), (80, -70, True), (250, -20, True)]
)
def test_white_gets_time_to_make_up_a_handicap(moves, lead, resigns):
    params = PlayParams(allow_resignation=True)
    assert should_resign(handicap_game(4, moves), WHITE, outlooks(0, lead), params) is resigns


def test_a_reflex_captures_and_never_fills_an_eye():
    game = diagram("""
        . X O . .
        . . X . .
        . . . . .
    """)
    assert game.grid.vertices[reflex_move(game.position, game.position.legal_points())] == "D3"
    game = diagram("""
        . X . X .
        X X X X X
    """)
    assert reflex_move(game.position, game.position.legal_points()) == PASS
