"""WBaduk's and Cyberoro's NGF: a header whose lines are known by their order, then a "PM" line for each move."""

import re

from pyengine.records.coordinates import point_text
from pyengine.records.problems import RecordError, Warnings, quote
from pyengine.records.servers import GameBuilder, lines_of, whole_number
from pyengine.records.tree import SgfNode

# A move is "PM", its number, its colour, column and row, then row and column again.
_MOVE = r"PM[A-Z]{2}([BW])([A-Z\[-`])([A-Z\[-`])(?:\3\2|[A-Z]{2})"
_DATE = r"[0-9]{8}[ \t]*+\[[0-9]{1,2}:[0-9]{2}\]"
SIGNATURE = re.compile(rf"^[ \t]*+(?:{_MOVE}|{_DATE})[ \t]*+$", re.IGNORECASE | re.MULTILINE)

_MOVE_LINE = re.compile(_MOVE)
_LONGEST_HEADER = 100
_OLD_LAYOUT = ("title", "white", "black", "", "", "date", "size", "handicap", "", "komi", "moves")
_AROUND_DATE = {"handicap": -3, "komi": -1, "date": 0, "result": 2, "moves": 3}
_DATE_AFTER_SIZE = 7
_COLORS = {"B": "black|[黑黒흑]", "W": "white|[白백]"}
_ENDINGS = {"R": "resign|中[盘盤押]|불계", "T": "time|[时時][间間]|超[时時]|시간"}


def parse_ngf(text: str, warnings: Warnings) -> SgfNode:
    """Read an NGF file as a game tree."""
    game = GameBuilder()
    header: list[str] = []
    ending = ""
    for line in lines_of(text):
        if move := _MOVE_LINE.fullmatch(line.upper()):
            column, row = (ord(letter) - ord("B") for letter in move.group(2, 3))
            game.play(move[1], "" if column == row == -1 else point_text(column, row))
        elif not game.moves:
            if len(header) < _LONGEST_HEADER:
                header.append(line)
        elif line[:2].upper() == "PM":
            warnings.add("Move {}, {}, cannot be read; the moves before it are kept.", game.moves + 1, quote(line))
            break
        elif closing := re.match(r"IDB\[[0-9]+\](.*)", line, re.IGNORECASE):
            ending = closing[1]
    fields = _old_fields(header, warnings) if header and header[0][:2].upper() == "GI" else None
    fields = fields or _fields(header)
    if game.moves < (whole_number(fields.get("moves", "")) or 0):
        warnings.add("The file is truncated: it has {} of its {} moves.", game.moves, fields["moves"])
    _describe(game, {"result": ending} | fields, warnings)
    return game.root


def _old_fields(header: list[str], warnings: Warnings) -> dict[str, str] | None:
    if not all(line[:2].upper() == "GI" for line in header[: len(_OLD_LAYOUT)]):
        return None
    warnings.add("This old form of NGF does not say who had Black; the first player named was taken as White.")
    return {key: line[2:].strip() for key, line in zip(_OLD_LAYOUT, header, strict=False)}


def _fields(header: list[str]) -> dict[str, str]:
    """Counts from the size and from the date, since a blank line may be an empty field or may be stray."""
    size = next((index for index, line in enumerate(header[:-1]) if _is_size(line, header[index + 1])), None)
    if size is None:
        raise RecordError("its NGF header has no board size")
    dates = (index for index in range(size + 3, len(header)) if re.match(r"[0-9]{4}[-/.]?[0-9]{2}", header[index]))
    date = next(dates, size + _DATE_AFTER_SIZE)
    places = {"title": size - 1, "size": size, "white": size + 1, "black": size + 2}
    places |= {key: date + offset for key, offset in _AROUND_DATE.items()}
    fields = {key: header[index] for key, index in places.items() if 0 <= index < len(header)}
    if "moves" not in fields and whole_number(fields.get("result", "")) is not None:
        fields["moves"] = fields.pop("result")
    return fields


def _is_size(line: str, following: str) -> bool:
    return whole_number(line) is not None and whole_number(following) is None


def _describe(game: GameBuilder, fields: dict[str, str], warnings: Warnings) -> None:
    root = game.root
    root.set_text("SZ", fields.get("size", ""))
    root.set_text("GN", fields.get("title", ""))
    game.set_player("B", fields.get("black", ""))
    game.set_player("W", fields.get("white", ""))
    game.set_date(fields.get("date", ""))
    root.set_text("RE", _result(fields["result"][:200].lower()))
    handicap = max(whole_number(fields.get("handicap", "")[:3]) or 0, 0)
    komi = fields.get("komi", "")
    if not handicap and (whole := whole_number(komi)) is not None and 0 <= whole < 10:
        komi = f"{whole}.5"
        warnings.add("NGF drops the half point of komi; {} was read as {}.", whole, komi)
    root.set_text("KM", komi)
    game.set_implied_handicap(handicap)


def _result(words: str) -> str:
    """From "White wins by resign!", "Black loses on time" or "흑 3집반승"."""
    named = sorted((found.start(), color) for color, name in _COLORS.items() if (found := re.search(name, words)))
    if not named:
        return ""
    winner = named[0][1]
    if re.search("los[et]|[负負敗败패]", words):
        winner = "W" if winner == "B" else "B"
    if ending := next((letter for letter, pattern in _ENDINGS.items() if re.search(pattern, words)), None):
        return f"{winner}+{ending}"
    number = re.search(r"[0-9]{1,4}(?:\.[0-9]+)?", words[named[0][0] :])
    margin = (float(number[0]) if number else 0) + 0.5 * bool(re.search("[半반]", words))
    return f"{winner}+{margin:g}" if margin else f"{winner}+"
