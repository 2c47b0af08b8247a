"""Problems from a folder of SGF files, whose first moves are labelled by their authors' marks."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pyengine.go import Game, Grid, Point, Points
from pyengine.records import Record, load_records
from pyengine.records.coordinates import points_by_text
from pyengine.records.tree import SgfNode

PARTS = ("tuning", "held-out")

_TUNING_SHARE = 0.5
_MARGIN, _NEAR_EDGE = 2, 2  # as in web/src/embed/crop.ts
_SHOWN = ("B", "W", "AB", "AW", "AE", "LB", "TR", "SQ", "CR", "MA")
_RIGHT = re.compile(r"^(?i:(also )?correct)\b|\b(RIGHT|CORRECT)\b")


@dataclass(frozen=True)
class MarkedProblem:
    """A problem whose record has a line marked right. Its other first moves are wrong, as the embedded board has it."""

    name: str
    record: Record
    region: Points
    right_lines: list[list[Point]]  # one for each right first move
    wrong_moves: list[Point]

    def after(self, *moves: str) -> Game:
        start = self.record.game(0)
        setup, first = start.position.board.stones(), start.to_play
        game = Game(self.record.size, setup=setup, first=first)
        for move in moves:
            game.play(game.to_play, move)
        return game


def read_collection(folder: Path, part: str) -> list[MarkedProblem]:
    """One of `PARTS`, shuffled. A file's name alone decides its part and its place, so the first few are a sample."""
    paths = sorted(folder.rglob("*.sgf"), key=lambda path: random.Random(f"order {path.name}").random())
    problems = (_marked(path.stem, load_records(path)[0]) for path in paths if _part_of(path) == part)
    return [problem for problem in problems if problem]


def _part_of(path: Path) -> str:
    return PARTS[random.Random(f"part {path.name}").random() >= _TUNING_SHARE]


def _marked(name: str, record: Record) -> MarkedProblem | None:
    root, grid = record.tree(), record.game(0).grid
    right: dict[Point, list[Point]] = {}
    tried = []
    for line in _lines(root):
        moves = [points_by_text(grid).get(node.text(node.mover)) for node in line if node.mover]
        played = [move for move in moves if move is not None]
        if played and played == moves:
            tried.append(played[0])
            if any(_RIGHT.search(node.text("C")) for node in line[1:]):
                right.setdefault(played[0], played)
    wrong = [move for move in dict.fromkeys(tried) if move not in right]
    return MarkedProblem(name, record, _around_stones(root, grid), list(right.values()), wrong) if right else None


def _lines(node: SgfNode) -> Iterator[list[SgfNode]]:
    if not node.children:
        yield [node]
    for child in node.children:
        yield from ([node, *rest] for rest in _lines(child))


def _around_stones(root: SgfNode, grid: Grid) -> Points:
    """Every stone and mark of any variation, with a margin."""
    values = {
        value for line in _lines(root) for node in line for key in _SHOWN for value in node.properties.get(key, ())
    }
    known = points_by_text(grid)
    places = [grid.column_and_row(known[text]) for value in values for text in value.split(":") if text in known]
    columns, rows = map(_span, zip(*places, strict=True), (grid.width, grid.height))
    return grid.set_of(grid.point(column, row) for column in columns for row in rows)


def _span(lines: tuple[int, ...], side: int) -> range:
    low, high = min(lines) - _MARGIN, max(lines) + _MARGIN
    return range(0 if low <= _NEAR_EDGE else low, side if high >= side - 1 - _NEAR_EDGE else high + 1)
