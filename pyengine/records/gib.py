r"""Tygem's GIB: a header of \[KEY=value\] lines, then a line for each move. The board is always 19x19."""

import re

from pyengine.records.coordinates import point_text
from pyengine.records.problems import Warnings, quote
from pyengine.records.servers import GameBuilder, lines_of, whole_number
from pyengine.records.tree import SgfNode

SIGNATURE = re.compile(r"^[ \t]*+(?:\\[HG]S[ \t]*+$|\\\[GAME[A-Z]++=)", re.IGNORECASE | re.MULTILINE)

_FIELD = re.compile(r"\\\[(\w+)=(.*?)(?:\\\])?")
_STONE = re.compile(r"STO\s+\S+\s+\S+\s+([12])\s+(-?[0-9]{1,9})\s+(-?[0-9]{1,9})(?:\s.*)?")
_TEXT_FIELDS = {"GAMENAME": "GN", "GAMEPLACE": "PC", "GAMECOMMENT": "GC"}
_RESULTS = {0: "B+{}", 1: "W+{}", 3: "B+R", 4: "W+R", 7: "B+T", 8: "W+T"}


def parse_gib(text: str, warnings: Warnings) -> SgfNode:
    """Read a GIB file as a game tree."""
    game = GameBuilder()
    fields: dict[str, str] = {}
    handicap = 0
    # Without its line end, a last move on row 15 could have been cut to one on row 1.
    whole_lines = text if text.rstrip()[-3:].upper() == "\\GE" else text[: text.rfind("\n") + 1]
    for line in lines_of(whole_lines):
        command = line[:3].upper()
        if field := _FIELD.fullmatch(line):
            fields[field[1].upper()] = field[2].strip()
        elif command == "INI":
            handicap = whole_number("".join(line.split()[3:4])[:3]) or 0
        elif command == "SKI":
            white_is_next = game.last.mover == "B" if game.moves else handicap > 1
            game.play("W" if white_is_next else "B", "")
        elif command == "STO":
            if not (stone := _STONE.fullmatch(line.upper())):
                warnings.add("Move {}, {}, cannot be read; the moves before it are kept.", game.moves + 1, quote(line))
                break
            game.play("B" if stone[1] == "1" else "W", point_text(int(stone[2]), int(stone[3])))
        elif command == "\\GE":
            break
        elif game.moves and command.isalpha():
            warnings.add("The line {} is not understood, and was left out.", quote(line))
    else:
        warnings.add("The file is truncated; the game is kept up to move {}.", game.moves)
    _describe(game, fields, warnings)
    game.set_implied_handicap(max(handicap, 0))
    return game.root


def _describe(game: GameBuilder, fields: dict[str, str], warnings: Warnings) -> None:
    root = game.root
    for color, player in (("B", "BLACK"), ("W", "WHITE")):
        game.set_player(color, fields.get(f"GAME{player}NAME") or fields.get(f"GAME{player}NICK", ""))
    for key, name in _TEXT_FIELDS.items():
        root.set_text(name, fields.get(key, ""))
    game.set_date(fields.get("GAMEDATE", ""))
    if (komi := _number(fields, "GONGJE", "G")) is not None:
        root.set_text("KM", f"{komi / 10:.1f}")
    if extra := _number(fields, "DUM", "D"):
        warnings.add("The file gives a second komi (DUM={}), which may be a reverse komi; it was not applied.", extra)
    if (result := _number(fields, "GRLT", "W")) in _RESULTS:
        margin = _number(fields, "ZIPSU", "Z")
        root.set_text("RE", _RESULTS[result].format(f"{margin / 10:g}" if margin else ""))


def _number(fields: dict[str, str], key: str, tag: str) -> int | None:
    """A number can stand in three places, and versions of the client leave out different ones."""
    places = (("GAMEINFOMAIN", f"{key}:"), (f"GAME{key}", ""), ("GAMETAG", tag))
    for field, prefix in places:
        if found := re.search(rf"(?:^|,){prefix}(-?[0-9]{{1,9}})(?:,|$)", fields.get(field, ""), re.IGNORECASE):
            return int(found[1])
    return None
