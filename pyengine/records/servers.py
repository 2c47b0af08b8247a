"""What the line-based formats of Tygem, WBaduk and Pandanet have in common."""

import re
from collections.abc import Iterator

from pyengine.records.coordinates import read_size
from pyengine.records.dates import iso_date
from pyengine.records.header import place_handicap
from pyengine.records.problems import Warnings, check_line_length
from pyengine.records.tree import SgfNode

_LINE = re.compile(r"\S[^\n]*")
_RANK = r"[0-9]{1,2} ?(?:[dk]p?|p|dan|kyu|[段级級단급])[*?+]?|[初一二三四五六七八九]段|초단"
_NAME_AND_RANK = re.compile(rf"(.*)\(\s*({_RANK})\s*\)|(.*)\s({_RANK})", re.IGNORECASE)
_LONGEST_NAME = 200


def lines_of(text: str) -> Iterator[str]:
    """The lines that are not blank, trimmed, one at a time so that a limit can stop the reading early."""
    return (line[0].rstrip() for line in _LINE.finditer(text))


class GameBuilder:
    """A root and the one line of play that follows it."""

    def __init__(self) -> None:
        self.root = SgfNode()
        self.last = self.root
        self.moves = 0

    def play(self, color: str, point: str) -> None:
        """Add a move to the line."""
        self.moves += 1
        check_line_length(self.moves)
        self.last = self.last.append({color: [point]})

    def set_player(self, color: str, text: str) -> None:
        """Set a player's name and rank, from "name (3D)" or "name 3D*"."""
        name, rank = text, ""
        if len(text) <= _LONGEST_NAME and (found := _NAME_AND_RANK.fullmatch(text)):
            name, rank = found[1] or found[3] or "", found[2] or found[4]
        self.root.set_text(f"P{color}", name.strip())
        self.root.set_text(f"{color}R", rank.lower().replace("dp", "p").rstrip("*"))

    def set_date(self, text: str) -> None:
        """Set the game's date, from a text that has one in it."""
        self.root.set_text("DT", iso_date(text))

    def set_implied_handicap(self, stones: int) -> None:
        """Place the handicap stones.

        Call it after the moves. These formats never list the stones, so placing them is no guess to warn of.
        """
        if stones:
            self.root.set_text("HA", str(stones))
            place_handicap(self.root, read_size(self.root.text("SZ")), Warnings())


def whole_number(text: str) -> int | None:
    """The number that a text spells, or None."""
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text) else None
