"""Games long enough that every point has been played on, and most positions must be ruled out in bulk."""

import random
import tracemalloc

import pytest

from pyengine import BLACK, Game
from pyengine.go import Board, Ko
from tests.diagrams import play


@pytest.mark.parametrize("rules", ["tromp-taylor", "aga"])
@pytest.mark.parametrize("size", [(3, 2), 3, 4], ids=str)
def test_superko_remembers_positions_from_long_ago(size, rules):
    game, rng, seen = Game(size, rules), random.Random(1), set()

    def key(board, to_play):
        return board.black, board.white, game.rules.ko is Ko.SITUATIONAL and to_play

    for _ in range(500):
        board, color = game.position.board, game.to_play
        seen.add(key(board, color))
        playable = game.grid.points_in(board.playable(color, suicide=game.rules.suicide))
        repeating = [point for point in playable if key(board.play(color, point), color.opponent) in seen]
        assert game.grid.points_in(game.position.banned) == repeating
        game.play(color, rng.choice(game.legal_moves()))


def test_a_move_does_not_look_at_every_earlier_position(monkeypatch):
    game = play(Game(9, "tromp-taylor"), "C3 G7" + " pass" * 1000)
    looks, sides = [], Board.sides
    monkeypatch.setattr(Board, "sides", lambda board, color: looks.append(color) or sides(board, color))
    game.play(BLACK, "pass")
    assert 0 < len(looks) < 100


def test_many_passes_take_little_memory():
    game, rng = Game(19, "chinese"), random.Random(1)
    tracemalloc.start()
    while len(game.moves) < 2000:
        choices = game.grid.points_in(game.position.board.playable(BLACK, suicide=True))
        game.play(BLACK, game.grid.vertices[rng.choice(choices)], tolerant=True)
        play(game, "pass")
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 6 << 20
