"""The sample records, and what clean SGF says when sgfmill's parser reads it and nothing is repaired."""

import json
from pathlib import Path

import pytest
from sgfmill import sgf, sgf_grammar

from pyengine.records import read_records

QUIRKS = Path(__file__).parents[1] / "data" / "quirks"
EXPECTED = json.loads((QUIRKS / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, expected in EXPECTED.items() if "error" not in expected]

_REAL = Path(__file__).parents[3] / "shared" / "records" / "real"
REAL = [pytest.param(path, id=path.name) for path in sorted(_REAL.glob("*.*")) if path.suffix != ".md"] or [
    pytest.param(None, marks=pytest.mark.skip(reason=f"other people's records are not in {_REAL}"))
]


def read(text):
    (record,) = read_records(text.encode() if isinstance(text, str) else text)
    return record


def body(record):
    """The SGF after the properties that every record starts with, on one line."""
    return record.to_sgf().replace("\n", "").split("]", 4)[4]


def warned(record, word):
    return any(word in warning for warning in record.warnings)


def main_line(record):
    tree = sgf_grammar.parse_sgf_game(record.to_sgf().encode())
    for node in sgf_grammar.main_sequence_iter(tree):
        yield {name: [sgf_grammar.text_value(value).decode() for value in values] for name, values in node.items()}


def face_value(record):
    """In the form of expected.json."""
    root, *nodes = main_line(record)
    sides = [int(side) for side in root["SZ"][0].split(":")]
    width, height = sides[0], sides[-1]

    def vertex(point):
        return f"{'ABCDEFGHJKLMNOPQRSTUVWXYZ'[ord(point[0]) - 97]}{height - ord(point[1]) + 97}" if point else "pass"

    def stones(node, colors):
        return {color: sorted(map(vertex, node.get("A" + color, []))) for color in colors}

    moves, edits = [], []
    for node in nodes:
        moves += [[color, vertex(node[color][0])] for color in "BW" if color in node]
        if any((edit := stones(node, "BWE")).values()):
            edits.append({"after": len(moves), **edit})
    return {
        "size": [width, height],
        "komi": float(root["KM"][0]) if "KM" in root else None,
        "rules": root.get("RU", [None])[0],
        "black": root.get("PB", [""])[0],
        "white": root.get("PW", [""])[0],
        "comment": root.get("C", [""])[0],
        "setup": stones(root, "BW"),
        "moves": moves,
        "edits": edits,
    }


def assert_clean(record):
    """Reading it again repairs nothing, the engine replays it, and sgfmill reads it."""
    again = read(record.to_sgf())
    assert again.to_sgf() == record.to_sgf()
    assert [warning for warning in again.warnings if "as recorded" not in warning and "no usual" not in warning] == []
    game = record.game()
    assert (game.grid.width, game.grid.height) == record.size
    assert sum("B" in node or "W" in node for node in main_line(record)) == record.move_count
    if record.size[0] == record.size[1] <= 26:  # all that sgfmill's upper layer supports
        theirs = sgf.Sgf_game.from_bytes(record.to_sgf().encode())
        assert theirs.get_komi() == (record.komi or 0)
        assert sum(node.get_move()[0] is not None for node in theirs.get_main_sequence()) == record.move_count
