"""Turns a tree as some program wrote it into one that a simple program can take at face value."""

import re
from contextlib import suppress
from itertools import cycle
from string import ascii_lowercase

from pyengine.go import Grid
from pyengine.records import header
from pyengine.records.coordinates import column_and_row, point_texts, points_by_text
from pyengine.records.problems import MAX_BYTES, LimitError, RecordError, Warnings, check_line_length, quote
from pyengine.records.properties import MARKED_POINTS, SETUP, SINGLE_VALUED, STONES
from pyengine.records.replay import check_play, end_line
from pyengine.records.tree import SgfNode

_JOINERS = {"C": "\n", "GC": "\n", "AP": ", "}
_PLAYERS = {"b": "B", "black": "B", "1": "B", "w": "W", "white": "W", "2": "W"}
_SMALL_LETTERS = 26
_VERTEX = re.compile("[a-zA-Z]{1,2}[0-9]{1,2}")
_MAX_SETUP_POINTS = MAX_BYTES // len("[aa]")


def repair(root: SgfNode, warnings: Warnings) -> Grid:
    """Repair a game's tree, and give its board.

    Changes the tree in place. Repairing the result again changes nothing. Raises `RecordError`.
    """
    _merge_repeated_values(root, warnings)
    if root.mover:
        _move_play_out_of_root(root)
    grid = header.repair_header(root, warnings)
    _PointRepairer(grid, warnings).repair_tree(root)
    header.gather_starting_stones(root, warnings)
    header.place_handicap(root, grid, warnings)
    check_play(root, grid, warnings)
    header.repair_fox_komi(root, grid, warnings)
    if int(root.text("HA") or 0) > 1 and "AB" in root.properties and not root.children:
        root.properties.setdefault("PL", ["W"])
    return grid


def _merge_repeated_values(root: SgfNode, warnings: Warnings) -> None:
    pending = [root]
    while pending:
        node = pending.pop()
        pending += node.children
        for name, values in node.properties.items():
            if len(values) == 1 or name not in SINGLE_VALUED:
                continue
            distinct = [value for value in dict.fromkeys(values) if value] or [""]
            values[:] = [_JOINERS[name].join(distinct)] if name in _JOINERS else distinct[:1]
            if len(distinct) > 1:
                kept = "they were joined" if name in _JOINERS else f"{quote(values[0])} was kept"
                warnings.add("{} has several values; {}.", name, kept)


def _move_play_out_of_root(root: SgfNode) -> None:
    move = SgfNode({name: root.properties.pop(name) for name in ("B", "W") if name in root.properties})
    move.children, root.children = root.children, [move]


class _PointRepairer:
    """Gives every move and setup stone one spelling, and keeps moves and setup in separate nodes."""

    def __init__(self, grid: Grid, warnings: Warnings) -> None:
        self._grid = grid
        self._points = points_by_text(grid)
        self._warnings = warnings
        self._setup_points = 0

    def repair_tree(self, root: SgfNode) -> None:
        self._repair_node(root, on_main_line=True)
        pending = [(root, 0, True)]
        while pending:
            parent, moves_before, parent_on_main_line = pending.pop()
            for node in parent.children:
                on_main_line = parent_on_main_line and node is parent.children[0]
                self._repair_node(node, on_main_line)
                mover = node.mover
                moves = moves_before + bool(mover)
                check_line_length(moves)
                if mover and not self._repair_move(node.properties[mover], moves, on_main_line):
                    end_line(parent, node)
                else:
                    pending.append((node, moves, on_main_line))

    def _repair_node(self, node: SgfNode, on_main_line: bool) -> None:
        properties = node.properties
        if "CA" in properties:
            properties["CA"] = ["UTF-8"]
        self._rename_old_marks(properties)
        for name in MARKED_POINTS.intersection(properties):
            properties[name] = [self._respelled(value) for value in properties[name]]
        if properties.keys().isdisjoint(SETUP):
            return
        self._repair_player(node)
        self._repair_stones(node, on_main_line)
        if node.mover and (setup := {name: properties.pop(name) for name in SETUP if name in properties}):
            move = SgfNode(properties)
            move.children, node.children, node.properties = node.children, [move], setup

    def _rename_old_marks(self, properties: dict[str, list[str]]) -> None:
        """FF[3] lists the points that get letters in L, and those that get a cross in M."""
        for old, new in (("L", "LB"), ("M", "MA")):
            if old in properties and all(text and text in self._points for text in properties[old]):
                points = properties.pop(old)
                if new == "LB":
                    points = [f"{point}:{letter}" for point, letter in zip(points, cycle(ascii_lowercase))]
                properties.setdefault(new, []).extend(points)

    def _repair_player(self, node: SgfNode) -> None:
        text = node.text("PL")
        if text and text.lower() not in _PLAYERS:
            self._warnings.add("{} is not a player; the text is kept in {}.", quote(text), node.set_aside("PL"))
        else:
            node.set_text("PL", _PLAYERS.get(text.lower(), ""))

    def _repair_stones(self, node: SgfNode, on_main_line: bool) -> None:
        placed: dict[str, str] = {}
        names = [name for name in node.properties if name in STONES]
        for name in names:
            for value in dict.fromkeys(node.properties[name]):
                for point in self._expand(value, on_main_line):
                    if placed.setdefault(point, name) != name:
                        self._warnings.add("One node sets up {} twice; the later stone was kept.", self._vertex(point))
                        placed[point] = name
        for name in names:
            node.properties[name] = [point for point, placer in placed.items() if placer == name]
            if not node.properties[name]:
                del node.properties[name]

    def _expand(self, value: str, on_main_line: bool) -> list[str]:
        """The points of one value of a point list, which may be a rectangle."""
        text = self._respelled("".join(value.split()))
        if not text:
            return []
        first, _, last = text.partition(":")
        corner, opposite = column_and_row(first), column_and_row(last or first)
        if not (corner and opposite and first in self._points and last in self._points):
            if corner and opposite and on_main_line and text != "tt":
                raise self._outside_board(f"the setup stone {quote(value)}")
            self._warnings.add("The setup stone {} is not on the board, and was left out.", quote(value))
            return []
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(corner, opposite, strict=True))
        self._setup_points += len(columns) * len(rows)
        if self._setup_points > _MAX_SETUP_POINTS:
            raise LimitError(f"its setup stones, written out, are past the limit of {MAX_BYTES >> 20} MB")
        texts = point_texts(self._grid)
        return [texts[self._grid.point(column, row)] for column in columns for row in rows]

    def _repair_move(self, values: list[str], number: int, on_main_line: bool) -> bool:
        """False if the line cannot go on."""
        if len(values) > 1:
            self._warnings.add("Move {} names several points; the first was kept.", number)
            del values[1:]
        if values[0] in self._points:
            return True
        written = values[0]
        text = self._respelled("".join(written.split()))
        place = column_and_row(text)
        if text in self._points:
            values[0] = text
        elif text == "tt":
            values[0] = ""
        elif text.lower() == "pass" or place == (self._grid.width, self._grid.height):
            self._warnings.add("Move {}, {}, is not on the board, and was read as a pass.", number, quote(written))
            values[0] = ""
        elif place and on_main_line:
            raise self._outside_board(f"move {number}, {quote(written)},")
        else:
            line = "game" if on_main_line else "variation"
            fault = "outside the board" if place else "not a point"
            self._warnings.add("Move {}, {}, is {}; the {} is kept up to there.", number, quote(written), fault, line)
            return False
        return True

    def _respelled(self, text: str) -> str:
        """SGF's spelling of a point that is written as on a board's edge, such as Q16, or in capitals."""
        if _VERTEX.fullmatch(text):
            with suppress(ValueError):
                point = self._grid.parse(text)
                self._warnings.add("Points written with a number were read as GTP's, where A1 is at the bottom left.")
                return point_texts(self._grid)[point]
        # From the 27th line on, capitals are coordinates of their own.
        if max(self._grid.width, self._grid.height) > _SMALL_LETTERS or text == text.lower():
            return text
        if re.fullmatch("[a-zA-Z]{2}(:[a-zA-Z]{2})?", text):
            self._warnings.add("Points written in capitals were read as small letters.")
            return text.lower()
        return text

    def _vertex(self, text: str) -> str:
        return self._grid.vertices[self._points[text]]

    def _outside_board(self, what: str) -> RecordError:
        return RecordError(f"{what} is outside the board of {self._grid}; either it or the board size (SZ) is wrong")
