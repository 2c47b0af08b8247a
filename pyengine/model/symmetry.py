"""The eight symmetries, in KataGo's numbering: 1 flips the rows, 2 the columns, and 4 then swaps rows for columns.

A rectangle keeps its shape, so there the swap is left out and 4 to 7 repeat 0 to 3.
"""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pyengine.go import PASS, Grid

SYMMETRIES = 8

_Element = TypeVar("_Element", bound=np.generic)


def distinct_symmetries(grid: Grid) -> range:
    """The symmetries that keep a board's shape: eight for a square, and otherwise four."""
    return range(SYMMETRIES if grid.width == grid.height else SYMMETRIES // 2)


def transformed(planes: NDArray[_Element], symmetry: int) -> NDArray[_Element]:
    """A view of some planes under a symmetry. Their last two axes are rows and columns."""
    flipped = planes[..., :: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
    return flipped.swapaxes(-1, -2) if symmetry & 4 and planes.shape[-1] == planes.shape[-2] else flipped


@cache
def images(grid: Grid) -> NDArray[np.intp]:
    """A table of where each symmetry takes each move, as `[symmetry, move]`. A pass stays a pass."""
    points = np.arange(grid.area).reshape(grid.height, grid.width)
    return np.array([[*transformed(points, symmetry).ravel().argsort(), PASS] for symmetry in range(SYMMETRIES)])
