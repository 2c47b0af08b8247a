"""Uneven games: how uneven, how boldly to play from behind, and where to put free handicap stones.

The values of stones and the steps of the doubling follow KataGo's gtp.cpp, and the placing its playutils.cpp.
"""

import random
from itertools import takewhile

from pyengine.engine import AsyncEngine
from pyengine.go import BLACK, PASS, Board, Game, Point, Position, Scoring
from pyengine.inference.evaluator import Question
from pyengine.search.choice import draw

_FAIR_KOMI = 7
_STONE_VALUE = {Scoring.AREA: 15, Scoring.TERRITORY: 14}
_DOUBLING_STEP = 0.125
_MOST_DOUBLING = 2.75  # networks have seen little beyond it
_MOST_FREE_STONES = 30
_PLACING_TEMPERATURE = 0.25


def black_advantage(game: Game) -> float:
    """Roughly how many points the handicap and the komi give Black."""
    rules, start = game.rules, game.positions[0].board
    opening = takewhile(lambda move: move[0] is BLACK or move[1] == "pass", game.moves)
    stones = 0 if start.white else start.black.bit_count() + sum(vertex != "pass" for _, vertex in opening)
    advantage = _FAIR_KOMI - rules.komi
    if stones > 1:
        advantage += _STONE_VALUE[rules.scoring] * (stones - 1) - rules.white_handicap_bonus.points_for(stones)
    return advantage


def white_doubling(game: Game, per_point: float, before: float, white_win_loss: float | None) -> float:
    """How much stronger to take White to be, so that whoever gave the handicap keeps playing to win.

    It starts as high as the handicap warrants, then moves by steps to hold that player's chances between 5% and 25%.
    """
    grid, advantage = game.grid, black_advantage(game)
    if min(grid.width, grid.height) <= 7:
        return 0.0
    point_weight = (361 / grid.area) ** 0.75
    excess = max(abs(advantage) * point_weight - max(4, 2 * point_weight), 0)
    most: float = round(min(per_point * excess, _MOST_DOUBLING) / _DOUBLING_STEP) * _DOUBLING_STEP
    sign = 1 if advantage >= 0 else -1
    if white_win_loss is None or not game.position.board.white:
        return sign * most
    steps = (sign * white_win_loss < -0.9) - (sign * white_win_loss > -0.5)
    return sign * min(max(sign * before + steps * _DOUBLING_STEP, 0), most)


async def free_handicap(
    engine: AsyncEngine, question: Question, game: Game, stones: int, rng: random.Random
) -> list[Point]:
    """Where the network would play if White never answered. It places at most 30, or a quarter of the board."""
    grid, board = game.grid, Board(game.grid)
    for _ in range(min(stones, _MOST_FREE_STONES, grid.area // 4)):
        position = Position.start(board, game.rules, BLACK)
        policy = (await engine.evaluator.evaluate(position, question)).policy
        priors = {point: max(prior, 1e-30) for point, prior in enumerate(policy[:PASS].tolist()) if prior >= 0}
        board = board.play(BLACK, draw(priors, _PLACING_TEMPERATURE, 1, rng))
    return grid.points_in(board.black)
