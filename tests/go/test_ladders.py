import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import BLACK, WHITE, Game
from pyengine.go.chase import read_ladder
from pyengine.go.ladders import LadderReader, capturing_moves
from tests.diagrams import random_game, vertices


def ladder(size, *breakers):
    """White's C3 has two liberties, and an atari from above sends it along the diagonal."""
    stones = [(WHITE, "C3"), (BLACK, "B3"), (BLACK, "C2"), (BLACK, "D2"), *((WHITE, each) for each in breakers)]
    return Game(size, setup=stones)


@pytest.mark.parametrize("size", [9, 50])
def test_a_ladder_runs_to_the_far_edge(size):
    game = ladder(size)
    board = game.position.board
    ladders = LadderReader(game.grid).read(board)
    assert vertices(game, ladders.doomed) == {"C3"}
    assert vertices(game, capturing_moves(ladders, board, board.white)) == {"C4"}


def test_a_remembered_ladder_is_read_again_when_a_far_stone_breaks_it():
    open_board, broken = ladder(19).position.board, ladder(19, "Q16").position.board
    reader = LadderReader(open_board.grid)
    assert reader.read(open_board).doomed
    assert not reader.read(broken, open_board).doomed


@given(st.integers(4, 9), st.integers(0, 10**6))
@settings(max_examples=25)
def test_remembered_readings_equal_fresh_ones(size, seed):
    game = random_game(size, "tromp-taylor", seed, length=2 * size * size)
    reader, earlier = LadderReader(game.grid), None
    for board in (position.board for position in game.positions):
        weak = board.atari | board.two_liberties
        chains = [chain for stones in (board.black, board.white) for chain in game.grid.split(stones & weak)]
        remembered = {reading.chain: reading.captures for reading in reader.read(board, earlier).readings}
        reach = {chain: chain | game.grid.neighbours(chain) for chain in chains}
        assert remembered == {chain: read_ladder(board, chain, reach[chain], {}).captures for chain in chains}
        earlier = board
