"""Which points count for whom, under each kind of scoring and tax."""

from dataclasses import dataclass

from pyengine.go import life
from pyengine.go.board import Board
from pyengine.go.points import Points
from pyengine.go.rules import Rules, Scoring, Tax

BUTTON_POINTS = 0.5
_GROUP_TAX = 2


@dataclass(slots=True)
class Count:
    """The points that count for each player, stones included, and the group tax that each pays."""

    black: Points
    white: Points
    black_tax: int = 0
    white_tax: int = 0

    @property
    def white_margin(self) -> int:
        """White's margin on the board, before komi and bonuses."""
        return self.white.bit_count() - self.white_tax - self.black.bit_count() + self.black_tax


def count_board(board: Board, rules: Rules, settled: Board | None = None, earlier: Board | None = None) -> Count:
    """Count a board as it stands, as the search and the network's inputs do. `counting.py` takes off dead stones first.

    `earlier` is the board before the last move, which makes counting quicker.
    """
    areas = life.area(board, suicide=rules.life_allows_suicide, earlier=earlier)
    if rules.scoring is Scoring.AREA and rules.tax is Tax.NONE:
        return Count(*areas)
    return count_areas(board, rules, areas, life.outside_seki(board, *areas), settled)


def count_areas(
    board: Board,
    rules: Rules,
    areas: tuple[Points, Points],
    living: tuple[Points, Points],
    settled: Board | None = None,
) -> Count:
    """Count Black's and White's areas. Each connected part of `living` is a group that is not in seki.

    Territory scoring counts stones too, as each was paid for with a point when it was played. Stones played in the
    second cleanup phase are free, so in seki only those count that were on `settled`, the board when that phase began.
    """
    black, white = areas
    taxes = [_GROUP_TAX * len(list(board.grid.split(side))) for side in living] if rules.tax is Tax.ALL else ()
    living_black, living_white = living[0] & black, living[1] & white
    if rules.tax is Tax.NONE:
        excludes = rules.scoring is Scoring.TERRITORY and rules.no_territory_beside_atari
        ko_mouths = board.grid.neighbours(board.atari) & board.empty if excludes else 0
        living_black |= black & ~board.black & ~ko_mouths
        living_white |= white & ~board.white & ~ko_mouths
    if rules.scoring is Scoring.AREA:
        return Count(living_black | black & board.black, living_white | white & board.white, *taxes)
    paid_for = settled or board
    black = living_black | board.black & paid_for.black & ~living_white
    white = living_white | board.white & paid_for.white & ~living_black
    return Count(black, white, *taxes)
