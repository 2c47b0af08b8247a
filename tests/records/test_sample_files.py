import codecs
import re

import pytest
from sgfmill import sgf, sgf_moves

from pyengine.records import RecordError, load_records, read_records
from pyengine.records.decoding import decode
from pyengine.records.problems import Warnings
from tests.records.samples import EXPECTED, QUIRKS, READABLE, REAL, assert_clean, face_value, warned

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
LEGACY = ["gb18030", "big5", "shift_jis", "euc_jp", "euc_kr"]


@pytest.mark.parametrize("name", READABLE)
def test_quirk_reads_as_expected(name):
    expected = {"games": 1, "edits": [], "comment": ""} | EXPECTED[name]
    records = load_records(QUIRKS / name)
    record = records[0]
    found = face_value(record) | {"games": len(records), "to_play": record.game().to_play}
    assert found == {key: expected[key] for key in found}
    assert list(record.size) == expected["size"]
    for key in ("komi", "rules", "black", "white"):
        assert getattr(record, key) == expected[key]
    assert "warning" not in expected or warned(record, expected["warning"])
    assert_clean(record)


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - READABLE))
def test_quirk_is_refused_by_name(name):
    with pytest.raises(RecordError, match=f"{re.escape(name)}.*{EXPECTED[name]['error']}"):
        load_records(QUIRKS / name)


@pytest.mark.parametrize("path", REAL)
def test_real_file_replays_as_in_sgfmill(path):
    (record,) = load_records(path)
    assert record.move_count > 0
    assert not any(warned(record, word) for word in ("truncated", "occupied", "suicide", "retakes"))
    assert_clean(record)
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(record.to_sgf().encode()))
    for color, move in moves:
        if move:
            board.play(*move, color)
    rows = [[{"b": "X", "w": "O", None: "."}[stone] for stone in row] for row in reversed(board.board)]
    assert str(record.game()) == "\n".join(map(" ".join, rows))


@pytest.mark.parametrize("path", REAL)
def test_real_file_is_guessed_rightly(path):
    guesses = {
        "analyzesgf_t-encoding-cp949.sgf": "EUC-KR",
        "sabaki_euc-kr.gib": "EUC-KR",
        "sabaki_gb2312.gib": "GB18030",
        "sabaki_gb2312.ngf": "GB18030",
        "sabakisgf_nihon-kiin.sgf": "Shift_JIS",
        "sabakisgf_no-ca.sgf": "GB18030",
    }
    assert load_records(path)[0].guessed_encoding == guesses.get(path.name)


def resaved(text):
    """The same text as other editors and systems would save it."""
    for name, line_end in {"crlf": "\r\n", "cr": "\r", "crcrlf": "\r\r\n"}.items():
        yield name, text.replace("\n", line_end).encode()
    yield "two marks", codecs.BOM_UTF8 * 2 + text.encode()
    yield "DOS end of file", text.encode() + b"\x1a"
    for encoding in UNICODE:
        yield encoding, text.encode(encoding)


def retyped(text):
    yield "capitals", text.upper().encode()
    yield "small letters", text.lower().encode()
    yield "blank lines", ("\n \n" + text.replace("\n", "\n\n\t\n") + "\n\n").encode()
    yield "padded lines", text.replace("\n", " \n  ").encode()


def assert_same_in_other_forms(data):
    original = read_records(data)[0]
    text = decode(data, Warnings()).text
    for name, variant in resaved(text):
        assert read_records(variant)[0].to_sgf() == original.to_sgf(), name

    def play(record):
        return {key: value for key, value in face_value(record).items() if key not in ("black", "white", "comment")}

    for encoding in LEGACY:
        if (variant := text.encode(encoding, "replace")).decode(encoding) == text:
            assert read_records(variant, encoding=encoding)[0].to_sgf() == original.to_sgf(), encoding
            assert play(read_records(variant)[0]) == play(original), encoding  # even where the guess or label is wrong

    for name, variant in retyped(text):
        record = read_records(variant)[0]
        assert play(record) == play(original), name
        assert (record.black.upper(), record.white.upper()) == (original.black.upper(), original.white.upper()), name


@pytest.mark.parametrize("name", READABLE)
def test_quirk_reads_the_same_in_other_forms(name):
    assert_same_in_other_forms((QUIRKS / name).read_bytes())


@pytest.mark.parametrize("path", REAL)
def test_real_file_reads_the_same_in_other_forms(path):
    assert_same_in_other_forms(path.read_bytes())
