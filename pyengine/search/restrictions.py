"""Moves that a search is told to leave alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pyengine.go import PASS, Color, Grid, Point


@dataclass(slots=True)
class Restrictions:
    """For each player and move, the number of moves from the root until it may be played."""

    until_depth: dict[Color, dict[Point, int]] = field(default_factory=dict)

    def avoid(self, color: Color, moves: Iterable[Point], until_depth: int) -> None:
        self.until_depth.setdefault(color, {}).update(dict.fromkeys(moves, until_depth))

    def allow_only(self, color: Color, moves: Iterable[Point], until_depth: int, grid: Grid) -> None:
        self.avoid(color, set(range(PASS, grid.area)) - set(moves), until_depth)

    def avoided(self, color: Color, depth: int) -> list[Point]:
        if color not in self.until_depth:
            return []
        return [move for move, until in self.until_depth[color].items() if depth < until]
