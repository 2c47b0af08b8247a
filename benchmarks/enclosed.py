"""Random enclosed groups, whose first moves are labelled by trying every line. No network has a say in the labels."""

import random
from collections.abc import Iterator
from itertools import count

from benchmarks.shapes import Shape, placed
from pyengine.go import BLACK, PASS, WHITE, Board, Color, Grid, Point, Points, grid_of
from pyengine.go.life import pass_alive

_GRID = grid_of(13, 9)
_FEWEST_POINTS, _MOST_POINTS = 5, 8  # of the eye space
_MOST_EMPTY = 9
_KO_THREATS = 2


def enclosed_shapes() -> Iterator[Shape]:
    """Without end, and always the same. Each has a move that works outright, and at least two that fail."""
    for seed in count():
        rng = random.Random(seed)
        place, solver = rng.choice(("corner", "side")), rng.choice(list(Color))
        board, inside = _enclosed(rng, place)
        if (inside & board.empty).bit_count() > _MOST_EMPTY or board.atari:
            continue
        marks = _first_moves(board, inside, solver)
        if "*" in marks.values() and marks.pop(PASS) == "-" and list(marks.values()).count("-") >= 2:
            aim = "live" if solver is WHITE else "kill"
            yield placed(f"random {seed}, {aim}, {place}", _drawn(board, solver, marks))


def _around(grid: Grid, points: Points) -> Points:
    """The points and all that touch them, also at a corner."""
    row = (points | points << 1 | points >> 1) & grid.on_board
    return (row | row << grid.stride | row >> grid.stride) & grid.on_board


def _enclosed(rng: random.Random, place: str) -> tuple[Board, Points]:
    """White's wall around an eye space, with flaws, in a solid wall of Black. With it, the points inside that."""
    grid, left = _GRID, 0 if place == "corner" else 4
    room = grid.set_of(grid.point(left + column, row) for column in range(5) for row in range(2))
    space = grid.bit[grid.point(left, 0)]
    for _ in range(rng.randint(_FEWEST_POINTS, _MOST_POINTS) - 1):
        space |= grid.bit[rng.choice(grid.points_in(grid.neighbours(space) & room & ~space))]
    inside = _around(grid, space)
    white, black = inside ^ space, _around(grid, inside) ^ inside
    for point in rng.sample(grid.points_in(white), rng.randint(0, 2)):
        white ^= grid.bit[point]
        black |= grid.bit[point] * (rng.random() < 0.5)
    for point in rng.sample(grid.points_in(space), rng.randint(0, 2)):
        white, black = (white | grid.bit[point], black) if rng.random() < 0.5 else (white, black | grid.bit[point])
    return Board(grid).edited(black=black, white=white), inside


def _first_moves(board: Board, inside: Points, solver: Color) -> dict[Point, str]:
    """Marked as in shapes.txt. White lives if its largest chain does."""
    grid = board.grid
    vital = max(grid.split(board.white, board.white), key=int.bit_count)
    strict, lenient = (_Solver(inside, vital, ko_winner) for ko_winner in (solver.opponent, solver))
    marks = {}
    for move in [*grid.points_in(board.playable(solver, suicide=False) & inside), PASS]:
        after = board.play(solver, move)
        wins = [not each.wins(after, solver.opponent, _KO_THREATS, move == PASS) for each in (strict, lenient)]
        marks[move] = "*" if wins[0] else "k" if wins[1] else "-"
    return marks


class _Solver:
    """One player may retake a ko at once, a few times. Two passes, or a repetition, leave White alive."""

    def __init__(self, inside: Points, vital: Points, ko_winner: Color) -> None:
        self._inside, self._vital, self._ko_winner = inside, vital, ko_winner
        self._known: dict[tuple[Points, Points, Points, Color, int, bool], bool] = {}

    def wins(self, board: Board, color: Color, threats: int, after_pass: bool) -> bool:
        """For the player to move."""
        if not board.white & self._vital:
            return color is BLACK
        key = (board.black, board.white, board.ko, color, threats, after_pass)
        if key not in self._known:
            self._known[key] = color is WHITE
            if not pass_alive(board, suicide=False)[1] & self._vital:
                self._known[key] = self._has_winning_move(board, color, threats, after_pass)
        return self._known[key]

    def _has_winning_move(self, board: Board, color: Color, threats: int, after_pass: bool) -> bool:
        grid, has_threats = board.grid, color is self._ko_winner and threats > 0
        banned = 0 if has_threats else board.ko
        for move in grid.points_in(board.playable(color, suicide=False) & self._inside & ~banned):
            left = threats - bool(grid.bit[move] & board.ko)
            if not self.wins(board.play(color, move), color.opponent, left, False):
                return True
        if after_pass and not board.ko:
            return color is WHITE
        return not self.wins(board.without_ko(), color.opponent, 0 if has_threats else threats, not board.ko)


def _drawn(board: Board, solver: Color, marks: dict[Point, str]) -> list[list[str]]:
    grid, stones = board.grid, {solver: "X", solver.opponent: "O", None: "."}
    columns, rows = zip(*map(grid.column_and_row, grid.points_in(board.black)), strict=True)
    first = min(columns) if min(columns) > 1 else 0
    lines = ([grid.point(x, y) for x in range(first, max(columns) + 1)] for y in range(max(rows) + 1))
    return [[marks.get(point) or stones[board.color_at(point)] for point in line] for line in lines]
