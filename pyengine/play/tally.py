"""Counting a game as people do: they agree on the dead stones, and may leave neutral points unfilled."""

from dataclasses import dataclass

from pyengine.go import Board, Color, Points, Position, Scoring
from pyengine.go.game import describe_margin


@dataclass(frozen=True, slots=True)
class Share:
    territory: Points  # those under dead stones too
    stones: int  # living ones, under area scoring
    prisoners: int  # dead stones too, under territory scoring
    komi: float  # with any compensation for a handicap

    @property
    def total(self) -> float:
        return self.territory.bit_count() + self.stones + self.prisoners + self.komi


@dataclass(frozen=True, slots=True)
class Tally:
    black: Share
    white: Share

    @property
    def result(self) -> str:
        return describe_margin(self.white.total - self.black.total)


def tally(position: Position, dead: Points) -> Tally:
    """For rules with neither a group tax nor a button."""
    before, rules = position.board, position.rules
    board = before.edited(empty=dead)
    black, white = _enclosed(board)
    komi = rules.komi + rules.white_handicap_bonus.points_for(position.handicap)
    if rules.scoring is Scoring.AREA:
        return Tally(Share(black, board.black.bit_count(), 0, 0), Share(white, board.white.bit_count(), 0, komi))
    eyes_in_seki = _eyes_in_seki(board, black | white)
    taken_black = before.lost_black + (before.black & dead).bit_count()
    taken_white = before.lost_white + (before.white & dead).bit_count()
    return Tally(Share(black & ~eyes_in_seki, 0, taken_white, 0), Share(white & ~eyes_in_seki, 0, taken_black, komi))


def _enclosed(board: Board) -> tuple[Points, Points]:
    grid, empty = board.grid, board.empty
    black, white = (grid.flood(grid.neighbours(stones) & empty, empty) for stones in (board.black, board.white))
    return black & ~white, white & ~black


def _eyes_in_seki(board: Board, enclosed: Points) -> Points:
    """The other liberty of each chain that has one which neither player can fill.

    The rules take any group beside a neutral point to be in seki, so the players are first made to fill those.
    """
    grid = board.grid
    neutral = board.empty & ~enclosed
    while filled := next((after for point in grid.points_in(neutral) if (after := _filled(board, point))), None):
        board, neutral = filled, neutral & filled.empty
    in_seki = sum(grid.flood(grid.neighbours(neutral) & stones, stones) for stones in (board.black, board.white))
    return grid.neighbours(in_seki) & enclosed


def _filled(board: Board, point: int) -> Board | None:
    """The board with a stone there that takes nothing and is not in atari, if either player has such a move."""
    stone = board.grid.bit[point]
    for color in Color:
        if stone & board.playable(color, suicide=False):
            after = board.play(color, point)
            if after.empty == board.empty ^ stone and not stone & after.atari:
                return after
    return None
