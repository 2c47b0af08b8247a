"""Who owns which points, judged from the stones alone."""

from pyengine.go.board import Board
from pyengine.go.points import Grid, Points


def pass_alive(board: Board, *, suicide: bool) -> tuple[Points, Points]:
    """Black's and White's stones that live however often their owner passes, with the territory that they secure."""
    grid, black, white = board.grid, board.black, board.white
    return _pass_alive_for(grid, black, white, suicide), _pass_alive_for(grid, white, black, suicide)


def area(board: Board, *, suicide: bool) -> tuple[Points, Points]:
    """Black's and White's area: what is pass-alive, then all other stones and the empty points that they enclose."""
    grid, empty = board.grid, board.empty
    safe_black, safe_white = pass_alive(board, suicide=suicide)
    reach_black = grid.flood(grid.neighbours(board.black) & empty, empty)
    reach_white = grid.flood(grid.neighbours(board.white) & empty, empty)
    return (
        safe_black | (board.black | reach_black & ~reach_white) & ~safe_white,
        safe_white | (board.white | reach_white & ~reach_black) & ~safe_black,
    )


def outside_seki(board: Board, black_area: Points, white_area: Points) -> tuple[Points, Points]:
    """The parts of each area that touch no neutral point and have none of their own stones in atari."""
    grid = board.grid
    beside_neutral = grid.neighbours(grid.on_board & ~(black_area | white_area))

    def independent(owned: Points, stones: Points) -> Points:
        return owned & ~grid.flood(owned & (beside_neutral | stones & board.atari), owned)

    return independent(black_area, board.black), independent(white_area, board.white)


def _pass_alive_for(grid: Grid, own: Points, other: Points, suicide: bool) -> Points:
    alive = _unconditionally_alive(grid, own, other, suicide)
    if not alive:
        return 0
    space = grid.on_board ^ own
    enclosed = space & ~grid.flood(grid.neighbours(own ^ alive) & space, space)
    inland = enclosed & ~grid.neighbours(alive)
    # The opponent needs two points away from our stones to make two eyes.
    roomy = sum(region for region in grid.split(enclosed, inland) if (region & inland).bit_count() > 1)
    return alive | enclosed ^ roomy


def _unconditionally_alive(grid: Grid, own: Points, other: Points, suicide: bool) -> Points:
    """Benson's algorithm: drop chains with fewer than two eyes, and eyes that need a dropped chain, until none go.

    A region is an eye of a chain if every point that the opponent could leave empty in it is next to that chain.
    Where suicide is legal, that includes the points under the opponent's stones.
    """
    space = grid.on_board ^ own
    fillable = space if suicide else space ^ other
    small = space ^ grid.flood(fillable & ~grid.neighbours(own), space)
    if small.bit_count() < 2:
        return 0
    regions = [(region & fillable, grid.neighbours(region) & own) for region in grid.split(small)]
    if len(regions) < 2:
        return 0

    walls_of_eyes = {}
    for chain in grid.split(own, grid.neighbours(small)):
        beyond_reach = ~grid.neighbours(chain)
        walls_of_eyes[chain] = [wall for points, wall in regions if not points & beyond_reach]

    alive = own
    while True:
        dead = ~alive
        survivors = sum(chain for chain, walls in walls_of_eyes.items() if sum(not wall & dead for wall in walls) >= 2)
        if survivors in (alive, 0):
            return survivors
        alive = survivors
