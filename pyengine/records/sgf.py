"""SGF's syntax, FF[1] to FF[4], read tolerantly and in one pass. What the values mean is left to `repair`."""

import re
from collections.abc import Iterator

from pyengine.records.problems import Warnings, check_line_length, quote
from pyengine.records.properties import KNOWN, MOVES, SWALLOWED_PROPERTY, TEXTS, is_known, standard_name
from pyengine.records.tree import SgfNode

_NAME = r"[A-Za-z][A-Za-z0-9_]*+"
_OPENING = re.compile(rf"(?:\(|\A\s*+;)[\s;(]*+(?:(?P<name>{_NAME})\s*+\[)?")
_EMPTY_GAME = re.compile(r"\s*+\(\s*+;\s*+\)\s*+")
_POINT_VALUE = re.compile(r"\s*+(?:pass|[a-z]\s*+[a-z]|[a-z]{1,2}[0-9]{1,2})?\s*+[\];]", re.IGNORECASE)
_TOKEN = re.compile(rf"\s*+(?:(?P<mark>[;()])|(?P<name>{_NAME})\s*+\[|(?P<stray>{_NAME}|[^\s;()A-Za-z]++)|\Z)")
_VALUE = re.compile(r"[^\]\\]*+(?:\\.[^\]\\]*+)*+", re.DOTALL)
_NEXT_VALUE = re.compile(r"\s*+\[")
_UNCLOSED_MOVE = re.compile(r"[a-zA-Z]{2}(?=\s*+[;()])")
_UP_TO_BRACKET = re.compile(r"[^\[\]]*+")
_BEFORE_PROPERTY = re.compile(rf"[\s;()]*+(?P<name>{_NAME})(?P<gap>\s*+)")
_CLOSING = re.compile(r"[\s;]*+\)")


def find_game(text: str, position: int = 0) -> int | None:
    """Where the next game starts. Mail and web pages have parentheses and brackets of their own."""
    if position == 0 and _EMPTY_GAME.fullmatch(text):
        return text.index("(")
    for opening in _OPENING.finditer(text, position):
        if opening["name"] and _opens_game(text, opening):
            first_node = text.find(";", *opening.span())
            parenthesis = text.rfind("(", opening.start(), opening.end() if first_node < 0 else first_node)
            return max(parenthesis, opening.start())
    return None


def _opens_game(text: str, opening: re.Match[str]) -> bool:
    written = opening["name"]
    name = standard_name(written)
    if name in MOVES:
        return bool(_POINT_VALUE.match(text, opening.end()))
    if ";" in opening[0]:
        return name in KNOWN or (written.isupper() and len(written) > 1)
    starts_line = opening.start() == 0 or text[opening.start() - 1] == "\n"
    return (name in KNOWN and len(name) > 1 and (starts_line or written.isupper())) or (
        starts_line and written.isupper()
    )


def parse_sgf(text: str) -> Iterator[tuple[SgfNode, Warnings]]:
    """Each game of a collection in turn. Raises only `LimitError`."""
    start = find_game(text)
    outside = text[:start].strip()
    while start is not None:
        parser = _GameParser(text, start)
        root = parser.parse()
        following = find_game(text, parser.position)
        if outside := outside or text[parser.position : following].strip():
            parser.warnings.add("Text outside the game was left out: {}.", quote(outside))
        yield root, parser.warnings
        start, outside = following, ""


class _GameParser:
    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.position = start
        self.warnings = Warnings()
        self._top = SgfNode()  # the root's parent
        self._node = self._top
        self._moves = 0
        self._forks: list[tuple[SgfNode, int]] = []  # for each open parenthesis, the node and move count before it
        self._last_mark = ""

    def parse(self) -> SgfNode:
        if self.text[self.position] != "(":
            self.warnings.add("The game's opening parenthesis was missing.")
            self._open()
        while token := _TOKEN.match(self.text, self.position):
            self.position = token.end()
            if token["name"]:
                self._read_property(token["name"])
            elif token["mark"] == ";":
                self._start_node()
            elif token["mark"] == "(":
                self._open()
            elif token["mark"] == ")":
                self._close()
                if not self._forks:
                    break
            elif token["stray"]:
                self.warnings.add("Stray text between properties was left out: {}.", quote(token["stray"]))
            else:
                self.warnings.add("The file is truncated; the game is kept up to move {}.", self._moves)
                break
        root, *others = self._top.children or [SgfNode()]
        root.children += others
        return root

    def _open(self) -> None:
        self._forks.append((self._node, self._moves))
        self._last_mark = "("

    def _close(self) -> None:
        self._node, self._moves = self._forks.pop()
        self._last_mark = ")"

    def _start_node(self) -> None:
        if self._last_mark == ")" and self._node.children:
            self.warnings.add("Play goes on after a variation, outside any parenthesis; that was taken as the game.")
            self._node.children.insert(0, SgfNode())
            self._node = self._node.children[0]
        elif self._last_mark != ";" or self._node.properties:  # a run of empty nodes needs only one
            self._node = self._node.append()
        self._last_mark = ";"

    def _read_property(self, written: str) -> None:
        name = standard_name(written)
        values = self._read_values(name)
        if not values:
            return
        if written != name and (written.islower() or not written.isalpha()):
            self.warnings.add("The property name {} is not valid SGF; it was read as {}.", quote(written), name)
        if self._last_mark != ";" or (name in MOVES and self._node.mover):
            self.warnings.add("A semicolon was missing before {}.", name)
            self._start_node()
        if name in MOVES:
            self._moves += 1
            check_line_length(self._moves)
        self._node.properties.setdefault(name, []).extend(values)

    def _read_values(self, name: str) -> list[str]:
        values = []
        while (value := self._read_value(name)) is not None:
            values.append(value)
            if not (bracket := _NEXT_VALUE.match(self.text, self.position)):
                break
            self.position = bracket.end()
        return values

    def _read_value(self, name: str) -> str | None:
        """Reads from just after an opening bracket to just after the closing one. None if the text ends first."""
        if name in MOVES and (move := _UNCLOSED_MOVE.match(self.text, self.position)):
            self.warnings.add("The closing bracket of move {} was missing.", self._moves + 1)
            self.position = move.end()
            return move[0]
        pieces: list[str] = []
        unclosed = 0
        while (piece := self._read_to_bracket()) is not None:
            if "]" in piece and (swallowed := SWALLOWED_PROPERTY.search(piece)):
                self.warnings.add("A backslash at the end of {} hid its closing bracket, and was kept as text.", name)
                self.position -= len(piece) - swallowed.start()
                return "\\]".join([*pieces, piece[: swallowed.start()] + "\\"])
            pieces.append(piece)
            unclosed += piece.count("[") - piece.count("]")
            if name not in TEXTS or not self._text_goes_on(unclosed > 0):
                return "\\]".join(pieces)
            unclosed -= 1
            self.warnings.add("A closing bracket inside {} was not escaped, and was kept as text.", name)
        return "\\]".join(pieces) or None

    def _read_to_bracket(self) -> str | None:
        start = self.position
        end = _end_of(_VALUE, self.text, start)
        if not self.text.startswith("]", end):
            self.position = len(self.text)
            return None
        self.position = end + 1
        return self.text[start:end]

    def _text_goes_on(self, inside_brackets: bool) -> bool:
        """Whether the bracket just read belongs to the text, as in chat lines: "guest [3k]: good luck"."""
        end = _end_of(_UP_TO_BRACKET, self.text, self.position)
        between = self.text[self.position : end]
        if end == len(self.text):
            return False
        if self.text[end] == "]":  # SGF never has two in a row, but whatever follows the game may
            return inside_brackets or not _CLOSING.match(between)
        if not inside_brackets:
            return False
        if following := _BEFORE_PROPERTY.fullmatch(between):
            name = following["name"]
            return not (is_known(name) or (name.isupper() and not following["gap"]))
        return not (_CLOSING.match(between) and "\n" in between)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
