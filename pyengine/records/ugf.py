"""Pandanet's UGF and UGI: sections as in an .ini file, with a header, the moves, and in a review its variations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pyengine.go import Grid
from pyengine.records.coordinates import point_text, read_size
from pyengine.records.problems import RecordError, Warnings, quote
from pyengine.records.servers import GameBuilder, lines_of, whole_number
from pyengine.records.tree import SgfNode, escape

SIGNATURE = re.compile(r"^[ \t]*+\[Header\][ \t]*+$", re.IGNORECASE | re.MULTILINE)

_SECTION = re.compile(r"^[ \t]*+\[([A-Za-z]{4,20})\][ \t]*+$", re.MULTILINE)
_MOVE = re.compile(r"([A-Z])([A-Z]),([BW])[0-9]*,([0-9]+)(?:,.*)?")
_REVIEW_NODE = re.compile(r"NODE,([0-9]{1,9}),([012]),([0-9]{1,3}),([0-9]{1,3})(?:,.*)?")
_COMMENT = re.compile(r"^[ \t]*+\.Comment,([0-9]{1,9})[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_RULES = {"JPN": "japanese", "CHN": "chinese", "KOR": "korean"}
_TEXT_FIELDS = {"place": "PC", "copyright": "CP", "writer": "US", "comment": "GC"}
_ENDINGS = {"C": "R", "R": "R", "T": "T", "F": "F"}


def parse_ugf(text: str, warnings: Warnings) -> SgfNode:
    """Read a UGF or UGI file as a game tree."""
    _, *parts = _SECTION.split(text)
    sections = {name.lower(): body for name, body in zip(parts[::2], parts[1::2], strict=True)}
    pairs = (line.partition("=") for line in lines_of(sections.pop("header", "")))
    fields = {key.strip().lower(): value.strip() for key, _, value in pairs}
    if "data" not in sections:
        raise RecordError("it is not a game record, or it is truncated: there is a [Header] but no [Data]")
    if whole_number(_items(fields, "crypt")[0]):
        raise RecordError("this UGF file is encrypted; save it again unencrypted, or as SGF")
    if "coordinatetype" not in fields:
        warnings.add("The file does not say which way its rows count; they were counted from the bottom.")
    board = _Layout(read_size(fields.get("size", "")), fields.get("coordinatetype", "IGS").upper() == "IGS")

    game = GameBuilder()
    _describe(game, fields)
    _read_moves(game, sections.pop("data"), board, warnings)
    nodes = dict(_read_review(game.root, sections.pop("reviewnode", ""), board))
    _, *comments = _COMMENT.split(sections.pop("reviewcomment", ""))
    for number, comment in zip(comments[::2], comments[1::2], strict=True):
        node = nodes.get(int(number), game.root)
        node.properties.setdefault("C", []).append(escape("\n".join(lines_of(comment))))
    for name, body in sections.items():
        if body.strip():
            warnings.add("The section {} is not understood, and was left out.", quote(name))
    return game.root


@dataclass(frozen=True, slots=True)
class _Layout:
    grid: Grid
    rows_from_bottom: bool

    def point(self, column: int, row: int) -> str:
        """Both count from 1. The moves spell a pass "YA", and a review puts it just past the far corner."""
        width, height = self.grid.width, self.grid.height
        if (column > width and (column, row) in ((25, 1), (25, 26))) or (column, row) == (width + 1, height + 1):
            return ""
        return point_text(column - 1, height - row if self.rows_from_bottom else row - 1)


def _items(fields: dict[str, str], key: str) -> list[str]:
    """At least two."""
    return [item.strip() for item in (fields.get(key, "") + ",").split(",")]


def _describe(game: GameBuilder, fields: dict[str, str]) -> None:
    root = game.root
    root.set_text("SZ", fields.get("size", ""))
    root.set_text("GN", ", ".join(filter(None, _items(fields, "title"))))
    for color in "BW":
        name, rank, *_ = _items(fields, f"player{color.lower()}")
        root.set_text(f"P{color}", name)
        root.set_text(f"{color}R", rank)
    for key, name in _TEXT_FIELDS.items():
        root.set_text(name, fields.get(key, ""))
    game.set_date(fields.get("date", ""))
    rules = fields.get("rule", "")
    root.set_text("RU", _RULES.get(rules.upper(), rules))
    handicap, _, komi = fields.get("hdcp", "").partition(",")
    root.set_text("HA", handicap.strip() if whole_number(handicap) != 0 else "")
    root.set_text("KM", komi.strip(" ,"))
    winner, margin, *_ = (item.upper() for item in _items(fields, "winner"))
    if winner in ("B", "W"):
        is_number = re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", margin)
        root.set_text("RE", f"{winner}+{float(margin):g}" if is_number else f"{winner}+{_ENDINGS.get(margin, '')}")


def _read_moves(game: GameBuilder, data: str, board: _Layout, warnings: Warnings) -> None:
    for line in lines_of(data):
        if not (move := _MOVE.fullmatch(line.upper().replace(" ", ""))):
            message = "The file is truncated or damaged at {}; the game is kept up to move {}."
            warnings.add(message, quote(line), game.moves)
            return
        point = board.point(*(ord(letter) - ord("A") + 1 for letter in move.group(1, 2)))
        if move[4].strip("0"):
            game.play(move[3], point)
        else:  # setup stones are move 0
            if game.last.mover:
                game.last = game.last.append()
            game.last.properties.setdefault("A" + move[3], []).append(point)


def _read_review(root: SgfNode, review: str, board: _Layout) -> Iterator[tuple[int, SgfNode]]:
    """Adds a review's variations to the game, which it repeats. Yields each node with the number that comments use."""
    node = root
    forks: list[SgfNode] = []
    for line in map(str.upper, lines_of(review)):
        if line.startswith("VARIATIONEND"):
            node = forks.pop() if forks else node
        elif line.startswith("VARIATION"):
            forks.append(node)
        elif found := _REVIEW_NODE.fullmatch(line):
            if found[2] != "0":
                color, point = "BW"[int(found[2]) - 1], board.point(int(found[3]), int(found[4]))
                if node is not root or point not in root.properties.get("A" + color, ()):
                    node = _follow(node, color, point)
            yield int(found[1]), node


def _follow(node: SgfNode, color: str, point: str) -> SgfNode:
    same = (child for child in node.children if child.properties.get(color) == [point])
    return next(same, None) or node.append({color: [point]})
