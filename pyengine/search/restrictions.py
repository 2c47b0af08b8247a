"""Moves that a search is told to leave alone, or to dwell on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pyengine.go import PASS, Color, Grid, Point

FOCUS_WEIGHTS = (1e-30, 1e30)  # the least and the most


@dataclass(frozen=True, slots=True)
class Focus:
    """A share of the playouts that goes to some of the root's moves, in proportion to their weights."""

    weights: Mapping[Point, float]
    share: float


@dataclass(slots=True)
class Restrictions:
    """Where a search may not go, and where it must.

    `until_depth` has, for each player and move, the number of moves from the root until it may be played. The focus
    changes no node's values, so it may be changed during a search, and a tree is reused whatever it is.
    """

    until_depth: dict[Color, dict[Point, int]] = field(default_factory=dict)
    focus: Focus | None = field(default=None, compare=False)

    def avoid(self, color: Color, moves: Iterable[Point], until_depth: int) -> None:
        """Forbid a player these moves, until so many moves from the root."""
        self.until_depth.setdefault(color, {}).update(dict.fromkeys(moves, until_depth))

    def allow_only(self, color: Color, moves: Iterable[Point], until_depth: int, grid: Grid) -> None:
        """Forbid a player all other moves, until so many moves from the root."""
        self.avoid(color, set(range(PASS, grid.area)) - set(moves), until_depth)

    def avoided(self, color: Color, depth: int) -> list[Point]:
        """The moves that a player may not play at this depth."""
        if color not in self.until_depth:
            return []
        return [move for move, until in self.until_depth[color].items() if depth < until]
