# ruff: noqa: RUF001 (the look-alike characters are the data)
"""SGF's spelling of points and board sizes. `pyengine.go.points` has the table of all coordinate systems."""

import re
import string
import unicodedata
from functools import lru_cache

from pyengine.go import MAX_SIZE, MIN_SIZE, PASS, Grid, Point, grid_of
from pyengine.records.problems import LimitError, RecordError, quote

_LETTERS = string.ascii_lowercase + string.ascii_uppercase
_SIZE = re.compile(r"([0-9]{1,9})(?:[.,]0*)?\s*(?:[:x×*]\s*([0-9]{1,9}))?[^0-9]*", re.IGNORECASE)
_DEFAULT_SIZE = 19


def read_size(text: str) -> Grid:
    """The board for "19", "13:9", "9x9" or "19路"; 19x19 for no text. Raises `RecordError`."""
    if not text:
        return grid_of(_DEFAULT_SIZE, _DEFAULT_SIZE)
    if not (found := _SIZE.fullmatch(unicodedata.normalize("NFKC", text[:40]))):
        raise RecordError(f"the board size {quote(text)} is not a number")
    width, height = int(found[1]), int(found[2] or found[1])
    if not (MIN_SIZE <= width <= MAX_SIZE and MIN_SIZE <= height <= MAX_SIZE):
        raise LimitError(f"the board size {width}x{height} is past the limit of {MIN_SIZE} to {MAX_SIZE} lines a side")
    return grid_of(width, height)


def size_text(grid: Grid) -> str:
    """A board's size as SGF writes it."""
    return str(grid.width) if grid.width == grid.height else f"{grid.width}:{grid.height}"


def point_text(column: int, row: int) -> str:
    """SGF's two letters for a point.

    Counts from the top left. What SGF cannot spell gets its last letter, which is outside every board.
    """
    return "".join(_LETTERS[index if 0 <= index < len(_LETTERS) else -1] for index in (column, row))


def column_and_row(text: str) -> tuple[int, int] | None:
    """The inverse of `point_text`. None if the text is no point."""
    if len(text) == 2 and text.isascii() and text.isalpha():
        return _LETTERS.index(text[0]), _LETTERS.index(text[1])
    return None


@lru_cache(maxsize=8)
def point_texts(grid: Grid) -> list[str]:
    """SGF's spelling of every point, indexed by point."""
    return [point_text(*grid.column_and_row(point)) for point in range(grid.area)]


@lru_cache(maxsize=8)
def points_by_text(grid: Grid) -> dict[str, Point]:
    """Every point of the board, and the pass."""
    return {text: point for point, text in enumerate(point_texts(grid))} | {"": PASS}
