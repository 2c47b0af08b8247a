"""What would come of filling the neutral points (dame), which people often leave open when they stop to count."""

from pyengine.go.board import Board
from pyengine.go.points import Color, Grid, Points

_LARGEST_DEAD_EYE = 3  # of any shape
_LARGEST_SINGLE_EYE = 6  # the rabbity six: any larger space makes two eyes


def unfillable(board: Board, dame: Points) -> Points:
    """The shared liberties of a seki: the dame that are left once the players have filled all that they safely can."""
    while True:
        before = dame
        for point in board.grid.points_in(dame):
            stone = board.grid.bit[point]
            for color in Color:
                after = board.play(color, point)
                if after.empty == board.empty ^ stone and not _is_short_of_liberties(after, stone, color):
                    board, dame = after, dame ^ stone
                    break
        if dame == before:
            return dame


def _is_short_of_liberties(board: Board, stone: Points, color: Color) -> bool:
    """Whether the stone's chain is in atari, or has no liberties but those of one small eye."""
    if stone & board.atari:
        return True
    if not stone & (board.two_liberties | board.three_liberties):
        return False
    grid = board.grid
    chain = grid.flood(stone, board.sides(color)[0])
    space = grid.flood(grid.neighbours(chain) & board.empty, board.empty)
    is_own_eye = not grid.neighbours(space) & ~(chain | space)
    return is_own_eye and space.bit_count() <= _LARGEST_DEAD_EYE and len(list(grid.split(space))) == 1


def links(grid: Grid, parts: Points, dame: Points) -> Points:
    """The dame at which one stone would join two of a set's connected parts."""
    once = twice = 0
    for part in grid.split(parts):
        beside = grid.neighbours(part) & dame
        once, twice = once | beside, twice | once & beside
    return twice


def forced_connections(grid: Grid, stones: Points, territory: Points, dame: Points) -> Points:
    """The false eyes in a player's territory: each is some chain's last liberty once the dame are filled."""
    walls, forced = stones | links(grid, stones, dame), 0
    while True:
        for chain in grid.split(walls):
            liberties = grid.neighbours(chain) & territory & ~forced
            if liberties.bit_count() == 1 and grid.neighbours(liberties) & stones & ~chain:
                walls, forced = walls | liberties, forced | liberties
                break
        else:
            return forced


def in_seki(grid: Grid, area: Points, eye_space: Points, shared_liberties: Points) -> Points:
    """The groups of a player's area that have a liberty which nobody can fill, and no room for two eyes."""

    def has_two_eyes(group: Points) -> bool:
        eyes = list(grid.split(group & eye_space))
        return len(eyes) > 1 or sum(eyes).bit_count() > _LARGEST_SINGLE_EYE

    return sum(group for group in grid.split(area, grid.neighbours(shared_liberties)) if not has_two_eyes(group))
