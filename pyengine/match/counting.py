"""The count of a game that its players have stopped, with dead stones and neutral points still on the board."""

from pyengine.go import Board, Color, Points, Position, Tax, life
from pyengine.go.scoring import GROUP_TAX


def white_score(position: Position, dead: Points) -> float:
    """White's margin with the dead stones taken off.

    KataGo's own count takes any group beside a neutral point for seki, as its players fill them all. Other players
    leave some open, so here a seki needs a point that neither side can fill.
    """
    board, rules = position.board.edited(empty=dead), position.rules
    grid = board.grid
    black, white = life.area(board, suicide=rules.suicide)
    beside_seki = grid.neighbours(_unfillable(board, grid.on_board & ~(black | white)))

    def points_for(owned: Points) -> int:
        in_seki = 0 if rules.tax is Tax.NONE else grid.flood(owned & beside_seki, owned)
        groups = len(list(grid.split(owned ^ in_seki))) if rules.tax is Tax.ALL else 0
        return (owned & ~(in_seki & board.empty)).bit_count() - GROUP_TAX * groups

    # Under territory scoring, the allowance charges a point for each stone played, which turns area into territory.
    return points_for(white) - points_for(black) + position.white_allowance


def _unfillable(board: Board, neutral: Points) -> Points:
    grid = board.grid
    for color in Color:
        for point in grid.points_in(neutral & board.playable(color, suicide=False)):
            if not board.play(color, point).atari & grid.bit[point]:
                neutral ^= grid.bit[point]
    return neutral
