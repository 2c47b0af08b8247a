"""What is worked out from the board before, or skipped, equals what is worked out in full."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import BLACK, WHITE, Game
from pyengine.go import Board, chase, life
from pyengine.go.ladders import LadderReader
from tests.diagrams import random_game

SEEDS = st.integers(0, 10**6)


def set_up_anew(board):
    return Board(board.grid).edited(black=board.black, white=board.white)


@given(st.integers(3, 9), st.sampled_from(["tromp-taylor", "chinese"]), SEEDS)
@settings(max_examples=40)
def test_liberties_and_areas_follow_from_the_board_before(size, rules, seed):
    game = random_game(size, rules, seed, length=3 * size * size)
    suicide = game.rules.suicide
    for position in game.positions:
        board, fresh = position.board, set_up_anew(position.board)
        assert board.atari == fresh.atari
        assert (board.two_liberties, board.three_liberties) == (fresh.two_liberties, fresh.three_liberties)
        assert life.area(board, suicide=suicide, earlier=position.previous_board) == life.area(fresh, suicide=suicide)
        assert life.pass_alive(board, suicide=suicide) == life.pass_alive(fresh, suicide=suicide)


@given(st.integers(7, 19), SEEDS)
@settings(max_examples=40)
def test_stairs_and_remembered_tails_change_no_ladder(size, seed):
    rng = random.Random(seed)
    start = Game(size, setup=[(WHITE, "C3"), (BLACK, "B3"), (BLACK, "C2"), (BLACK, "D2")]).position.board
    grid, boards = start.grid, []
    for _ in range(12):
        boards.append(board := start)
        for _ in range(size):
            color = rng.choice([BLACK, WHITE])
            boards.append(board := board.play(color, rng.choice(grid.points_in(board.playable(color, suicide=False)))))

    reader = LadderReader(grid)
    quick = [{each.chain: each.captures for each in reader.read(board).readings} for board in boards]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chase, "climb", lambda *_: None)
        patch.setattr(chase, "_LATEST_TAIL", -1)
        slow = [LadderReader(grid).read(set_up_anew(board)).readings for board in boards]
    assert quick == [{each.chain: each.captures for each in readings} for readings in slow]
