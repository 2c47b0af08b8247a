"""Benson's algorithm: the stones that live however often their owner passes.

A region of points that are not ours is an eye of a chain if every point that the opponent could leave empty in it is
next to that chain. Where suicide is legal, that includes the points under the opponent's stones.
"""

from pyengine.go.points import Grid, Points


def safe_points(grid: Grid, own: Points, other: Points, suicide: bool) -> Points:
    """Our chains that cannot be captured, with the territory that they secure."""
    alive = _unconditionally_alive(grid, own, other, suicide)
    if not alive:
        return 0
    space = grid.on_board ^ own
    enclosed = space ^ grid.flood(grid.neighbours(own ^ alive) & space, space)
    inland = enclosed ^ enclosed & grid.neighbours(alive)
    # The opponent needs two points away from our stones to make two eyes.
    roomy = sum(region for region in grid.split(enclosed, inland) if (region & inland).bit_count() > 1)
    return alive | enclosed ^ roomy


def may_have_two_eyes(grid: Grid, stone: Points, own: Points, other: Points, suicide: bool) -> bool:
    """Whether the chain of a new stone could be pass-alive.

    A move away from our safe points changes them only if its own chain comes alive.
    """
    _, reach = grid.walk_from(stone, own, 0, 1)
    space = grid.on_board ^ own
    fillable = space if suicide else space ^ other
    beyond = fillable ^ fillable & reach
    beyond |= grid.neighbours(beyond) & space
    sides, eyes = reach & (space ^ beyond), 0
    while sides and eyes < 2:
        _, seen = grid.walk_from(sides, space, beyond, 1)
        eyes += not seen & beyond
        sides ^= sides & seen
    return eyes == 2


def may_complete_an_eye(grid: Grid, intruder: Points, own: Points, empty: Points) -> bool:
    """Whether the region of an opponent's new stone has no empty point left away from our stones."""
    space = grid.on_board ^ own
    inland = empty ^ empty & grid.neighbours(own)
    _, reach = grid.walk_from(intruder, space, inland, 1)
    return not reach & inland


def _unconditionally_alive(grid: Grid, own: Points, other: Points, suicide: bool) -> Points:
    """Benson's algorithm: drop chains with fewer than two eyes, and eyes that need a dropped chain, until none go."""
    space = grid.on_board ^ own
    fillable = space if suicide else space ^ other
    small = space ^ grid.flood(fillable ^ fillable & grid.neighbours(own), space)
    regions = []
    walls = 0
    while small:
        region, reach = grid.walk_from(small, small, 0, 1)
        regions.append((region & fillable, reach ^ region))
        walls |= reach ^ region
        small ^= region
    if len(regions) < 2:
        return 0

    walls_of_eyes = {}
    while walls:
        chain, reach = grid.walk_from(walls, own, 0, 1)
        eyes = [wall for points, wall in regions if points & reach == points]
        if len(eyes) >= 2:
            walls_of_eyes[chain] = eyes
        walls ^= walls & chain

    alive = sum(walls_of_eyes)
    while alive:
        survivors = sum(
            [chain for chain, eyes in walls_of_eyes.items() if sum([wall & alive == wall for wall in eyes]) >= 2]
        )
        if survivors == alive:
            break
        alive = survivors
    return alive
