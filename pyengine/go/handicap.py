"""Where fixed handicap stones go."""

from pyengine.go.points import Grid, Point

MAX_FIXED_HANDICAP = 9


def fixed_handicap(grid: Grid, stones: int) -> list[Point]:
    """The star points in GTP's pattern. Raises `ValueError` if the board has no such pattern."""
    sides = (grid.width, grid.height)
    if min(sides) < 7:
        raise ValueError(f"A {grid} board is too small for a fixed handicap")
    most = MAX_FIXED_HANDICAP if all(side > 7 and side % 2 for side in sides) else 4
    if not 2 <= stones <= most:
        raise ValueError(f"A fixed handicap on a {grid} board has 2 to {most} stones, not {stones}")

    left, top = (3 if side > 12 else 2 for side in sides)
    right, bottom = grid.width - 1 - left, grid.height - 1 - top
    middle_x, middle_y = grid.width // 2, grid.height // 2
    corners = [(left, bottom), (right, top), (left, top), (right, bottom)]
    edges = [(left, middle_y), (right, middle_y), (middle_x, top), (middle_x, bottom)]
    centre = [(middle_x, middle_y)] if stones > 4 and stones % 2 else []
    return [grid.point(*star) for star in (corners + edges)[: stones - len(centre)] + centre]
