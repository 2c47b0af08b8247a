import pytest

from pyengine.records import RecordError
from tests.records.samples import QUIRKS, assert_clean, body, face_value, read, warned

GIB, NGF, UGF = (next(QUIRKS.glob(f"*.{suffix}")).read_bytes() for suffix in ("gib", "ngf", "ugf"))


@pytest.mark.parametrize(
    ("data", "cut_after", "moves"), [(GIB, b"STO 0 4 2 16 1", 2), (NGF, b"PMAEWED", 3), (UGF, b"OC,W", 2)]
)
def test_a_file_cut_inside_a_move_keeps_the_moves_before_it(data, cut_after, moves):
    record = read(data[: data.index(cut_after) + len(cut_after)])
    assert face_value(record)["moves"] == face_value(read(data))["moves"][:moves]
    assert warned(record, "truncated")


@pytest.mark.parametrize(
    ("data", "old", "new", "expected"),
    [
        (GIB, b"GONGJE:0", b"GONGJE:65", "KM[6.5]"),
        (GIB, b"GRLT:4,ZIPSU:0", b"GRLT:0,ZIPSU:125", "RE[B+12.5]"),
        (GIB, b"GRLT:4", b"", "RE[W+R]"),
        (GIB, b"INI 0 1 3", b"INI 0 1 2", "HA[2]AB[dp][pd];"),
        (NGF, b"Practice game", b"", "PB[BlackPlayer]BR[1d]PW[WhitePlayer]WR[3d]DT[2024-01-02]RE[W+R]KM[6.5]"),
        (NGF, b"example", b"", "KM[6.5]"),
        (NGF, b"Practice game", b"2024", "GN[2024]"),
        (NGF, b"WhitePlayer 3D*", b"Lee Sedol  9DP", "PW[Lee Sedol]WR[9p]"),
        (NGF, b"White wins by resign!", b"White loses on time", "RE[B+T]"),
        (NGF, b"White wins by resign!", "흑 3집반승".encode(), "RE[B+3.5]"),
        (NGF, b"\n6\r", b"\n7.5\r", "KM[7.5]"),
        (UGF, b"=IGS", b"=JPN", "AB[pp][dd];W[qd]"),
        (UGF, b"JP,W1", b"YA,W1", ";W[])"),
        (UGF, b"Winner=W,C", b"Winner=B,2.50", "RE[B+2.5]"),
        (UGF, b"0.50", b"-5,50", "KM[-5.5]"),
    ],
)
def test_header_fields(data, old, new, expected):
    assert old in data
    assert expected in body(read(data.replace(old, new)))


def test_ngf_handicap_on_a_small_board():
    record = read("t\n9\nw 1D\nb 5K\nplace\n2\n0\n0\n20240102 [10:00]\n5\n\n1\nPMABWFFFF\n")
    assert body(record).endswith("KM[0]HA[2]AB[cg][gc];W[ee])")
    assert record.warnings == []


def test_old_ngf():
    header = "".join(f"GI{field}\n" for field in ("Cup", "w 1D", "b 2D", "", "", "2006-9-5", 13, 0, 0, 6, 1))
    record = read(header + "PMABBEEEE\nGI1\nIDB[1] Black wins by resign[EndTxt]\n")
    assert (record.size, record.black, record.komi) == ((13, 13), "b", 6.5)
    assert body(record).endswith("DT[2006-09-05]RE[B+R]KM[6.5];B[dd])")
    assert warned(record, "who had Black")


def test_ugi_review_keeps_variations_and_comments():
    record = read("""
        [Header]
        Size=9
        CoordinateType=IGS
        [Data]
        CC,B1,1,0
        GG,W1,2,0
        [ReviewNode]
        NODE,1,0,0,0
        NODE,2,1,3,3
          VARIATION,
            NODE,4,2,5,5
            NODE,5,1,10,10
          VARIATIONEND,
        NODE,3,2,7,7
        [ReviewComment]
        .Comment,4
        me [2k]: better
        [Figure]
        .Fig,1
    """)
    assert body(record) == r";B[cg](;W[gc])(;W[ee]C[me [2k\]: better];B[]))"
    assert warned(record, "'figure' is not understood")
    assert_clean(record)


def test_encrypted_ugf_is_refused():
    with pytest.raises(RecordError, match="encrypted"):
        read(UGF.replace(b"Size=", b"Crypt=1,X\r\nSize="))
