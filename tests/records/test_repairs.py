# ruff: noqa: RUF001 (the look-alike characters are the data)
import pickle

import pytest

from pyengine.go import Rules
from pyengine.records import RecordError, read_records
from pyengine.records.tree import write_sgf
from tests.records.samples import assert_clean, body, read, warned


@pytest.mark.parametrize(
    "text",
    [
        ")",
        r"PB[a\]b\\]KT[{\:x}][y]LB[aa:\:];B[aa]C[smile :-[]ZZ[])",
        "(;B[aa];W[bb])(;B[bb](;W[cc])(;W[dd]N[x])))",
        "C[(;B[aa\\];W[bb\\])];B[cc]TB[aa:cc])",
        "HA[3];B[dd];B[pp];B[dp];W[pd])",
        "C[PMABBREER \\\\HS [Header\\]])",
    ],
)
def test_clean_sgf_comes_out_as_it_went_in(text):
    record = read("(;" + text)
    assert (body(record), record.warnings) == (text, [])


@pytest.mark.parametrize(
    ("text", "repaired", "word"),
    [
        ("(;C[a [1k] Bob [2d]: hi];B[aa])", r"C[a [1k\] Bob [2d\]: hi];B[aa])", "bracket"),
        ("(;C[[1k] Bob[2d] GG [3d] hi];B[aa])", r"C[[1k\] Bob[2d\] GG [3d\] hi];B[aa])", "bracket"),
        ("(;C[x[1][2] y];B[aa])", r"C[x[1\][2\] y];B[aa])", "bracket"),
        ("(;PB[me [3k]]PW[you])", r"PB[me [3k\]]PW[you])", "bracket"),
        ("(;C[(see [1]) and so on];B[aa])", r"C[(see [1\]) and so on];B[aa])", "bracket"),
        ("(;C[:-] ok];B[aa])", r"C[:-\] ok];B[aa])", "bracket"),
        (r"(;C[c:\];B[aa];W[bb])", r"C[c:\\];B[aa];W[bb])", "backslash"),
        (r"(;PB[me\]PW[you])", r"PB[me\\]PW[you])", "backslash"),
        ("(;B[aa;W[bb])", ";B[aa];W[bb])", "bracket"),
        ("(;B[aa]W[bb]B[cc])", ";B[aa];W[bb];B[cc])", "semicolon"),
        ("(;B[aa]], ;W[bb])", ";B[aa];W[bb])", "Stray"),
        (";GM[1];B[aa])", ";B[aa])", "parenthesis"),
        ("(;B[aa];W[bb]", ";B[aa];W[bb])", "truncated"),
        ("(;B[aa];W[bb]C[unfinish", ";B[aa];W[bb])", "truncated"),
        ("(;B[aa](;W[bb]);W[cc])", ";B[aa](;W[cc])(;W[bb]))", "variation"),
        ("(;B[aa]C[one]C[two])", "C[onetwo];B[aa])", "several"),
        ("(;B[aa];B2[x])", ";B[aa];XXB[x])", "name"),
        ("(;SZ[9];B[jj])", ";B[])", "pass"),
        ("(;SZ[13:9];B[nj])", ";B[])", "pass"),
        ("(;SZ[25];B[zz])", ";B[])", "pass"),
        ("(;B[Pass])", ";B[])", "pass"),
        ("(;B[PD]TR[PD])", "TR[pd];B[pd])", "capitals"),
        ("(;B[Q16];W[d4]TR[J1];B[T19])", ";B[pd];W[dp]TR[is];B[sa])", "GTP"),
        ("(;SZ[9]AB[A1][J9];W[E5];B[K10])", "AB[ai][ia];W[ee])", "not a point"),
        ("(;B[aa];W[?];B[cc])", ";B[aa])", "not a point"),
        ("(;SZ[9](;B[aa])(;B[pp];W[aa]))", "(;B[aa])(;))", "outside"),
        ("(;B[aa](;W[aa];B[cc])(;W[bb]))", ";B[aa](;)(;W[bb]))", "occupied"),
        ("(;B[aa](;W[bb])(;W[cc];B[cc]))", ";B[aa](;W[bb])(;W[cc]))", "of a variation"),
        ("(;AB[ab][ba];W[aa];B[cc])", "AB[ab][ba];W[];B[cc])", "lone stone"),
        ("(;AB[ac][bb][ba]AW[aa];W[ab])", "AB[ac][bb][ba]AW[aa];W[ab])", "suicide"),
        ("(;AB[ab][ba]AW[aa])", "AB[ab][ba]AW[aa])", "liberty"),
        ("(;AB[aa][bb]AW[aa])", "AB[bb]AW[aa])", "twice"),
        ("(;;C[];SZ[9]KM[7];B[aa])", "C[]KM[7];B[aa])", "moved"),
        ("(;SZ[9]HA[5];W[aa])", "HA[5]AB[cg][gc][cc][gg][ee];W[aa])", "handicap"),
        ("(;SZ[13]HA[2子])", "HA[2]AB[dj][jd]PL[W])", "handicap"),
        ("(;SZ[5]HA[2];W[aa])", "HA[2];W[aa])", "none were placed"),
        ("(;KM[lots]RU[ours]HA[?]PL[me])", "XRU[ours]XHA[?]XKM[lots]XPL[me])", "kept in XKM"),
    ],
)
def test_a_repair_comes_with_a_warning(text, repaired, word):
    record = read(text)
    assert body(record) == repaired
    assert warned(record, word)
    assert_clean(record)


@pytest.mark.parametrize(
    ("text", "respelled"),
    [
        ("(;SZ[9]LB[ee:x]L[aa][bb]M[cc])", "LB[ee:x][aa:a][bb:b]MA[cc])"),
        ("(;FF[3]L[a note];B[aa]Mark[bb])", "L[a note];B[aa]MA[bb])"),
        ("(;AB[aa]AW[cc]AB[bb]AB[aa])", "AB[aa][bb]AW[cc])"),
        ("(;AB[bb:aa][aa]PL[2])", "AB[aa][ab][ba][bb]PL[W])"),
        ("(;B[p\nd];AB[aa]W[bb]C[x])", ";B[pd];AB[aa];W[bb]C[x])"),
        ("(;SZ[21:9];B[tt])", ";B[])"),
        ("(;SZ[50];B[XX];W[aA])", ";B[XX];W[aA])"),
        ("(;KM[]RU[]HA[]AB[])", ")"),
    ],
)
def test_another_spelling_of_the_same_thing_needs_no_warning(text, respelled):
    record = read(text)
    assert (body(record), record.warnings) == (respelled, [])


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        *[(f"KM[{text}]", 7.5) for text in ("375", "750", "7500", "3750", "75", "3.75", "3¾子", "3又3/4子", "７．５")],
        *[
            (f"KM[{text}]", 6.5)
            for text in ("325", "650", "65", "3,25", "6目半", "六目半", "6집반", "6 1/2", "6.5 pts")
        ],
        *[(f"KM[{text}]", -5.5) for text in ("-550", "-5,5", "−5.5", "逆コミ5目半")],
        ("KM[275]", 5.5),
        ("KM[700]", 7),
        ("KM[350]RU[Chinese]", 7),
        ("KM[350]AP[foxwq]", 7),
        ("KM[350]RU[Japanese]", 3.5),
        ("KM[25]AP[foxwq]", 0.5),
        ("KM[50]HA[2]", 0.5),
        ("KM[半目]", 0.5),
        ("KM[6.4]", 6.5),
        ("KM[0]AP[foxwq]RU[Chinese]", 7.5),
        ("KM[0]AP[GNU Go:3.8]GN[]", 6.5),
        ("KM[6.5 or 7.5]", None),
        ("KM[nan]", None),
        ("KM[99999]", None),
    ],
)
def test_komi_is_repaired(header, komi):
    record = read(f"(;{header};B[pd])")
    assert record.komi == komi
    assert warned(record, "komi")
    assert_clean(record)


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        *[(f"KM[{text}]", float(text)) for text in ("0", "0.500000", "+7", "-100", "50", "65.0", ".5", "3.5")],
        ("KM[0]AP[foxwq]HA[1]", 0),
        ("KM[0]AP[foxwq]AB[aa]", 0),
        ("KM[0]AP[GNU Go:3.8]", 0),
    ],
)
def test_a_playable_komi_is_left_alone(header, komi):
    record = read(f"(;{header};B[pd])")
    assert (record.komi, record.warnings) == (komi, [])
    assert_clean(record)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("AGA", "aga"),
        ("AGA (Area)", "aga"),
        ("GOE", "ing"),
        ("Ing's SST", "ing"),
        ("New Zealand rules", "new-zealand"),
        ("中国规则", "chinese"),
        ("Old Chinese", "stone-scoring"),
        ("Chinese (ancient)", "stone-scoring"),
        ("明清规则", "stone-scoring"),
        ("日本ルール", "japanese"),
        ("jp", "japanese"),
        ("한국룰", "korean"),
        ("koSIMPLEscoreAREAtaxALLsui0", "koSIMPLEscoreAREAtaxALLsui0"),
        ("Training", None),
    ],
)
def test_rules_get_a_name_that_the_engine_knows(text, rules):
    assert read(f"(;RU[{text}])").rules == rules


@pytest.mark.parametrize(("text", "size"), [("9x9", (9, 9)), (" 13路", (13, 13)), ("2:50", (2, 50)), ("", (19, 19))])
def test_size_spellings(text, size):
    assert read(f"(;SZ[{text}])").size == size


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<script>for(;a[i];)if(B[i])f(c[0]);for(;;){}</script>", "not a game record"),
        (b"PK\x03\x04(;B[aa])", "archive"),
        (b"(;GM[2];B[aa])", "not a game of Go"),
        (b"(;SZ[big])", "'big' is not a number"),
        (b"(;SZ[9]AB[pd])", "outside the board"),
    ],
)
def test_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(RecordError, match=f"a.sgf: .*{cause}"):
        read_records(data, "a.sgf")


def test_one_bad_game_costs_a_collection_nothing_else():
    first, last = read_records(b"(;PB[a])(;SZ[9];B[pp])(;PB[c])")
    assert (first.black, last.black) == ("a", "c")
    assert warned(first, "Game 2 of the file was left out")


def test_many_faults_of_one_kind_do_not_bury_another():
    record = read("(;SZ[9]" + ";B[jj]" * 100 + ";W[aa];B[aa])")
    assert len(record.warnings) == 6
    assert warned(record, "95 more")
    assert warned(record, "occupied")


def test_warnings_carry_no_control_characters():
    assert read("(;RU[\x1b(2J\n{0}])").warnings[0].isprintable()


def test_game_stops_after_the_moves_asked_for():
    record = read("(;SZ[9]KM[0.5]RU[Japanese]HA[2]AB[cg][gc];W[ee];B[aa];B[bb])")
    assert record.game(0).setup == [("B", "G7"), ("B", "C3")]
    assert [record.game(moves).to_play for moves in range(4)] == ["W", "B", "B", "W"]
    assert record.game(2).moves == [("W", "E5"), ("B", "A9")]
    assert record.game(99).moves == record.game().moves == [("W", "E5"), ("B", "A9"), ("B", "B8")]
    assert record.game().rules == Rules.parse("japanese").with_option("komi", 0.5)
    with pytest.raises(ValueError, match="negative"):
        record.game(-1)


def test_default_rules_fill_in_only_what_the_file_leaves_out():
    assert read("(;)").game(default_rules="nz").rules == Rules.parse("nz")
    assert read("(;RU[AGA])").game(default_rules="nz").rules == Rules.parse("aga")


def test_game_starts_afresh_at_setup_stones():
    record = read("(;SZ[3];B[aa];W[bb];AE[aa]AW[cc];B[ca])")
    assert str(record.game(1)) == "X . .\n. . .\n. . ."
    assert str(record.game()) == ". . X\n. O .\n. . O"
    assert record.game().moves == [("B", "C3")]


def test_a_single_game_keeps_its_tree_and_a_copy_shares_nothing():
    record = read("(;SZ[9];B[aa](;W[bb])(;W[cc]C[or]))")
    assert record.tree() is record.tree()
    copy = record.tree().copy()
    assert write_sgf(copy) == record.to_sgf()
    copy.children[0].children[1].properties["C"].append("changed")
    assert write_sgf(record.tree()) == record.to_sgf()


def test_a_deep_record_can_be_sent_to_another_process():
    record = read("(;" + "(;B[]" * 3000 + ")" * 3001)
    assert pickle.loads(pickle.dumps(record)) == record
