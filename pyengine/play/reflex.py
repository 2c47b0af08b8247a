"""A move without the network, for when waiting for it any longer would lose on time."""

from pyengine.go import PASS, Point, Points, Position
from pyengine.play.passing import safe_moves

_BEST_LINE = 3  # counted from 0 at the edge


def reflex_move(position: Position, allowed: Points) -> Point:
    """A capture or an escape, else a point in the open near the fourth line. It never fills an eye."""
    board, grid = position.board, position.board.grid
    own, _ = board.sides(position.to_play)
    urgent = grid.neighbours(board.atari)
    crowded = grid.neighbours(board.black | board.white)

    def appeal(point: Point) -> tuple[bool, bool, int]:
        column, row = grid.column_and_row(point)
        lines = (min(column, grid.width - 1 - column), min(row, grid.height - 1 - row))
        stone = grid.bit[point]
        return bool(stone & urgent), not stone & crowded, -sum(abs(line - _BEST_LINE) for line in lines)

    outside_eyes = grid.neighbours(grid.on_board ^ own) | urgent
    return max(safe_moves(position, allowed & board.empty & outside_eyes), key=appeal, default=PASS)
