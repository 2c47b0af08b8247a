"""The steps of a ladder across empty board, which need no reading.

. . . . .      The hunted chain O extends to its last liberty, 1. An atari at 3 would let it out, so the attacker
. . . 2 .      plays 2, and the same shape is there again, mirrored. That holds for as long as the points around
. . X 1 3      the steps are empty.
. . . O X
"""

from functools import lru_cache
from typing import NamedTuple

from pyengine.go.points import Grid, Points


class Stairs(NamedTuple):
    """A run of forced ladder steps, and what the board looks like at its end."""

    steps: int
    corridor: Points  # all that must be empty
    defenders: Points  # the stones played
    attackers: Points
    reach: Points  # of those defenders
    liberty: Points  # the last one, afterwards


def climb(grid: Grid, liberty: Points, chain: Points, attackers: Points, empty: Points) -> Stairs | None:
    """The steps that follow for certain when a chain in atari, with nothing to capture, extends."""
    start = liberty.bit_length()
    around = grid.reach_of_last[start]
    if (around & empty).bit_count() != 3 or not (flank := around & attackers):
        return None
    longest = None
    for stairs in _flights(grid, start, start - (around & chain).bit_length(), start - flank.bit_length()):
        if stairs.corridor & empty != stairs.corridor:
            break
        longest = stairs
    return longest


@lru_cache(maxsize=256)
def _flights(grid: Grid, at: int, ahead: int, aside: int) -> list[Stairs]:
    """Stairs of one step, of two, and so on to the edge. Points and directions are in bit lengths."""
    flights: list[Stairs] = []
    corridor = defenders = attackers = reach = 0
    while ahead != -aside:
        needed = [at + step for step in (ahead, aside, 2 * ahead, ahead + aside, ahead - aside, -2 * aside)]
        if not all(0 < each < len(grid.last) and grid.last[each] & grid.on_board for each in needed):
            break
        corridor |= sum({grid.last[each] for each in needed})
        defenders, attackers = defenders | grid.last[at], attackers | grid.last[at + ahead]
        reach |= grid.reach_of_last[at]
        at, ahead, aside = at + aside, aside, ahead
        flights.append(Stairs(len(flights) + 1, corridor, defenders, attackers, reach, grid.last[at]))
    return flights
