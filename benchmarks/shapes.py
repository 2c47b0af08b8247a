"""The life-and-death problems of shapes.txt, each on a board, in a place and with a colour of its own."""

import random
from dataclasses import dataclass
from pathlib import Path

from pyengine.go import Color, Game, Grid, Points, grid_of

_MARGIN = 2  # of the region, as the embedded board leaves it


@dataclass(frozen=True)
class Shape:
    name: str
    grid: Grid
    solver: Color
    marked: dict[str, list[str]]  # the vertices that bear each mark
    region: Points

    @property
    def needs_ko(self) -> bool:
        return not self.marked["*"]

    @property
    def right_moves(self) -> list[str]:
        return self.marked["*"] or self.marked["k"]

    @property
    def lesser_kos(self) -> list[str]:
        return [] if self.needs_ko else self.marked["k"]

    def after(self, *moves: str) -> Game:
        sides = ((self.solver, "X"), (self.solver.opponent, "O"))
        setup = [(color, vertex) for color, mark in sides for vertex in self.marked[mark]]
        game = Game((self.grid.width, self.grid.height), setup=setup, first=self.solver)
        for move in moves:
            game.play(game.to_play, move)
        return game


def read_shapes() -> list[Shape]:
    _, *blocks = Path(__file__).with_suffix(".txt").read_text().strip().split("\n\n")
    return [placed(name, [row.split() for row in rows]) for name, *rows in map(str.splitlines, blocks)]


def placed(name: str, rows: list[list[str]]) -> Shape:
    rng, place, width = random.Random(name), name.rpartition(", ")[2], len(rows[0])
    side = rng.choice([side for side in (9, 13, 19) if side >= width + (2 if place == "corner" else 4)])
    left, top = (side - width) // 2 * (place != "corner"), (side - len(rows)) // 2 * (place == "centre")
    grid, (across, down, turned) = grid_of(side, side), (rng.random() < 0.5 for _ in range(3))

    def point(x: int, y: int) -> int:
        x, y = (side - 1 - left - x if across else left + x), (side - 1 - top - y if down else top + y)
        return grid.point(y, x) if turned else grid.point(x, y)

    drawn = [(mark, point(x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    marked = {wanted: [grid.vertices[at] for mark, at in drawn if mark == wanted] for wanted in "XO*k-"}
    columns = range(max(-_MARGIN, -left), min(width + _MARGIN, side - left))
    lines = range(max(-_MARGIN, -top), min(len(rows) + _MARGIN, side - top))
    region = grid.set_of(point(x, y) for x in columns for y in lines)
    return Shape(name, grid, rng.choice(list(Color)), marked, region)
