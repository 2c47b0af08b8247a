"""Counting the board at the end of a game."""

from dataclasses import dataclass

from pyengine.go import life
from pyengine.go.board import Board
from pyengine.go.points import Points
from pyengine.go.rules import Rules, Scoring, Tax

GROUP_TAX = 2


@dataclass(slots=True)
class Count:
    black: Points
    white: Points
    white_margin: int  # after any group tax; before komi and bonuses


def count_board(board: Board, rules: Rules, settled: Board | None = None, earlier: Board | None = None) -> Count:
    """Count as the rules would if the game ended now.

    Territory scoring counts stones too, as each was paid for with a point when it was played. Stones played in the
    second cleanup phase are free, so in seki only those count that were on `settled`, the board when that phase began.
    `earlier` is the board before the last move, which makes counting quicker.
    """
    black, white = life.area(board, suicide=rules.life_allows_suicide, earlier=earlier)
    tax = 0
    if rules.scoring is Scoring.TERRITORY or rules.tax is not Tax.NONE:
        living_black, living_white = life.outside_seki(board, black, white)
        if rules.tax is Tax.ALL:
            groups_black, groups_white = (len(list(board.grid.split(side))) for side in (living_black, living_white))
            tax = GROUP_TAX * (groups_white - groups_black)
        if rules.scoring is Scoring.AREA:
            black, white = living_black | black & board.black, living_white | white & board.white
        else:
            if rules.tax is Tax.NONE:
                ko_mouths = board.grid.neighbours(board.atari) & board.empty if rules.no_territory_beside_atari else 0
                living_black |= black & ~board.black & ~ko_mouths
                living_white |= white & ~board.white & ~ko_mouths
            paid_for = settled or board
            black = living_black | board.black & paid_for.black & ~living_white
            white = living_white | board.white & paid_for.white & ~living_black
    return Count(black, white, white.bit_count() - black.bit_count() - tax)
