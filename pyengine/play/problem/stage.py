"""The small board on which a problem is read.

On the whole board a network wants the empty corners, and spends most of its time on them. Cut down to the problem,
with a komi that makes the game close, it looks at the fight, and is several times as fast.
"""

import asyncio
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyengine.go import NAMED_RULES, PASS, Board, Color, Grid, Point, Points, Position, grid_of
from pyengine.go.rules import MAX_KOMI
from pyengine.inference.evaluator import Evaluator, Question
from pyengine.model.decoding import Policy
from pyengine.model.tensors import Floats

CLOSE_MARGIN = 2  # empty lines around the stones
WIDE_MARGIN = 6  # leaves room to live for stones that run out
_NEAR_EDGE = 2  # an edge this little beyond the margin is part of the problem
_SHORTEST_SIDE = 7  # networks have seen nothing smaller
_APART = 4  # stones this many steps from the problem's have no part in it
_KOMI_ROUNDS = 3
_QUESTION = Question()


@dataclass(frozen=True, slots=True)
class Cut:
    """A rectangle of the whole board, as a board of its own."""

    whole: Grid
    grid: Grid
    left: int
    top: int

    @classmethod
    def around(cls, board: Board, region: Points, played: Points, margin: int) -> "Cut":
        """Holds the moves played, the region's stones, and all the stones that those lead to."""
        whole, stones = board.grid, board.black | board.white
        wanted, reach = stones & region, 0
        while wanted & ~reach:
            reach = wanted
            wanted = _spread(whole, wanted, _APART) & stones
        kept = whole.points_in(_spread(whole, wanted, margin) | played or region)
        columns, rows = zip(*map(whole.column_and_row, kept), strict=True)
        (left, width), (top, height) = _span(columns, whole.width), _span(rows, whole.height)
        return cls(whole, grid_of(width, height), left, top)

    def inward(self, points: Points) -> Points:
        return self.grid.set_of(p for p in range(self.grid.area) if self.whole.bit[self.outward(p)] & points)

    def outward(self, point: Point) -> Point:
        column, row = self.grid.column_and_row(point)
        return PASS if point == PASS else self.whole.point(column + self.left, row + self.top)

    def lets_out(self, board: Board, stones: Points) -> bool:
        """Whether some of the stones have a free way to a side that is no edge of the whole board."""
        grid, whole = self.grid, self.whole
        kept = whole.set_of(map(self.outward, range(grid.area)))
        false_edge = self.inward(whole.neighbours(whole.on_board ^ kept))
        first_line = self.inward(
            whole.set_of(p for p in range(whole.area) if whole.neighbours(whole.bit[p]).bit_count() < 4)
        )
        for color in Color:
            own, other = board.sides(color)
            free = board.empty & ~grid.neighbours(other) & ~first_line
            reach = grid.neighbours(grid.neighbours(stones & own) & board.empty)
            if grid.flood(reach & free, free) & false_edge:
                return True
        return False

    def board(self, whole: Board) -> Board:
        board = Board(self.grid).edited(black=self.inward(whole.black), white=self.inward(whole.white))
        board.ko = self.inward(whole.ko)
        return board


class View(NamedTuple):
    policy: Policy
    white_ownership: Floats
    white_lead: float


class Stage:
    """Asks the network about boards, with no history: a problem has none, and a pass in one ends nothing."""

    def __init__(self, evaluator: Evaluator, region: Points) -> None:
        self.region = region
        self.evaluator = evaluator
        self._rules = replace(NAMED_RULES["chinese"], komi=0.5)

    async def balance(self, board: Board) -> None:
        for _ in range(_KOMI_ROUNDS):
            views = await asyncio.gather(*(self.look(board, color) for color in Color))
            komi = round(self._rules.komi - sum(view.white_lead for view in views) / len(views))
            self._rules = replace(self._rules, komi=max(-MAX_KOMI, min(komi, MAX_KOMI - 1)) + 0.5)

    async def look(self, board: Board, to_play: Color) -> View:
        position = Position.start(board, self._rules, to_play)
        position.banned = board.ko
        found = await self.evaluator.evaluate(position, _QUESTION)
        return View(found.policy, np.asarray(found.white_ownership, np.float32), found.white_lead)


def _spread(grid: Grid, points: Points, steps: int) -> Points:
    for _ in range(steps):
        points |= grid.neighbours(points)
    return points


def _span(lines: tuple[int, ...], side: int) -> tuple[int, int]:
    """The first line and the length. Lengths are odd, since each size of board needs a graph of its own."""
    first = min(lines) if min(lines) > _NEAR_EDGE else 0
    end = max(lines) + 1 if side - 1 - max(lines) > _NEAR_EDGE else side
    length = min(max(end - first, _SHORTEST_SIDE) | 1, side)
    return max(0, min(first - (length - end + first) // 2, side - length)), length
