# ruff: noqa: RUF001 (the look-alike characters are the data)
import codecs
import sys

import pytest

from pyengine.records import RecordError, load_records, read_records
from pyengine.records.charsets import USUAL_ENCODINGS
from tests.records.samples import read, warned

NAMES = [
    ("gbk", "常昊", "马晓春"),
    ("gbk", "时越", "江维杰"),
    ("gbk", "陳詩淵", "林海峰"),
    ("big5", "許皓鋐", "王元均"),
    ("euc_kr", "이창호", "조훈현"),
    ("euc_kr", "최정", "김은지"),
    ("cp949", "똠방각하", "신진서"),
    ("shift_jis", "本因坊秀策", "幻庵因碩"),
    ("shift_jis", "一力遼", "芝野虎丸"),
    ("euc_jp", "藤沢里菜", "上野愛咲美"),
    ("iso2022_jp", "藤沢里菜", "ヒカル"),
    ("cp1251", "Илья Шикшин", "Александр"),
    ("koi8-r", "Илья Шикшин", "Александр"),
    ("cp1252", "René", "Jürgen Müller"),
    ("cp1252", "François", "Noël"),
    ("cp1250", "Lukáš Podpěra", "Jan Šimara"),
    ("cp1250", "Stanisław", "Mateusz Żak"),
    ("cp874", "สมชาย", "หมากล้อม"),
]
MOVES = ";B[];W[]" * 100


@pytest.mark.parametrize(("codec", "black", "white"), NAMES)
@pytest.mark.parametrize("label", ["", "CA[ISO-8859-1]", "CA[nonsense]", "CA[hex]", "CA[UTF-16]"])
def test_a_guess_sees_past_the_moves_and_is_a_warning_that_names_the_encoding(codec, black, white, label):
    data = f"(;{label}PB[{black}]PW[{white}]{MOVES})".encode(codec)
    record = read(data)
    assert (record.black, record.white, record.move_count) == (black, white, 200)
    assert warned(record, f"{record.guessed_encoding} was guessed")
    assert read_records(data, encoding=record.guessed_encoding)[0].to_sgf() == record.to_sgf()


@pytest.mark.parametrize(("codec", "black", "white"), [*NAMES, ("cp1255", "עלי", "אמיר"), ("mac-roman", "René", "Ås")])
def test_a_true_label_is_believed_without_a_warning(codec, black, white):
    record = read(f"(;CA[{codec}]PB[{black}]PW[{white}])".encode(codec))
    assert (record.black, record.white, record.warnings) == (black, white, [])


@pytest.mark.parametrize("label", ["UTF-8", "US-ASCII", "EUC-JP", "Big5"])
def test_a_label_that_the_bytes_do_not_fit_is_named_with_the_guess(label):
    record = read(f"(;CA[{label}]PB[똠방각하]PW[흑이 좋은 바둑입니다]C[뷁 갂 최])".encode("cp949"))
    assert record.black == "똠방각하"
    assert record.warnings == [f"The file is not in the encoding that it gives, '{label}'; EUC-KR was guessed."]


@pytest.mark.parametrize(("label", "name"), [("GB2312", "石山"), ("EUC-KR", "치타")])
def test_a_label_holds_for_a_name_that_is_utf8_by_chance(label, name):
    data = f"(;CA[{label}]PB[{name}])".encode(label)
    assert data.decode("utf-8") != data.decode(label)
    assert (read(data).black, read(data).warnings) == (name, [])


@pytest.mark.parametrize(("label", "name"), [("GB2312", "黑方"), ("windows-1252", "René"), ("KOI8-R", "Ян")])
def test_a_file_that_was_converted_to_utf8_and_kept_its_label_is_utf8(label, name):
    record = read(f"(;CA[{label}]PB[{name}])")
    assert record.black == name
    assert record.warnings == [f"The file gives its encoding as '{label}', but it is UTF-8."]


def test_a_label_holds_in_a_file_that_ends_inside_a_character():
    record = read("(;CA[EUC-JP]PB[趙治勲];B[pd];W[dd]C[白".encode("euc_jp")[:-1])
    assert (record.black, record.guessed_encoding) == ("趙治勲", None)


@pytest.mark.parametrize("label", ["", "CA[Big5]", "CA[UTF-8]"])
@pytest.mark.parametrize("name", ["GBK", "gb2312", "cp936", "GB18030"])
def test_the_users_choice_outranks_the_label_and_utf8(label, name):
    data = f"(;{label}PB[石山])".encode("gbk")
    assert data.decode("utf-8").endswith("[ʯɽ])")
    (record,) = read_records(data, encoding=name)
    assert (record.black, record.guessed_encoding) == ("石山", None)
    assert record.warnings == [f"The file was read in the encoding {name}, as asked, but it looks like UTF-8."]


@pytest.mark.parametrize("name", USUAL_ENCODINGS)
def test_every_encoding_that_the_page_offers_can_be_chosen(name):
    assert read_records(b"(;PB[Ann])", encoding=name)[0].black == "Ann"


def test_a_file_is_loaded_in_the_chosen_encoding(tmp_path):
    (tmp_path / "game.sgf").write_bytes("(;PB[עלי])".encode("cp1255"))
    assert load_records(tmp_path / "game.sgf", encoding="windows-1255")[0].black == "עלי"


@pytest.mark.parametrize("name", ["klingon", "hex", "unicode_escape", "", "utf\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(RecordError, match=r"a\.sgf: '.*' is not the name of an encoding, such as UTF-8"):
        read_records(b"(;PB[Ann])", "a.sgf", encoding=name)


@pytest.mark.parametrize("name", ["UTF-8", "EUC-JP", "ASCII"])
def test_an_encoding_that_the_bytes_do_not_fit_is_refused(name):
    with pytest.raises(RecordError, match=f"not valid in the encoding {name}; choose another"):
        read_records("(;PB[黒番])".encode("cp932"), encoding=name)


@pytest.mark.parametrize("codec", ["gbk", "big5", "cp932", "utf-8"])
def test_a_name_that_a_server_cut_short_does_not_refuse_the_chosen_encoding(codec):
    data = "(;C[白方先手，黑方不利]PB[白方".encode(codec)[:-1] + b" 3d];B[pd])"
    (record,) = read_records(data, encoding=codec)
    assert (record.black, record.move_count) == ("白\ufffd 3d", 1)
    assert warned(record, "were replaced")


def test_a_byte_order_mark_outranks_a_label_that_fits():
    assert read("(;CA[GB2312]PB[René])".encode("utf-8-sig")).black == "René"


def test_only_a_guess_needs_chardet(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    for data in ("(;PB[黑方])".encode(), "(;PB[黑方])".encode("utf-16"), "(;CA[GBK]PB[黑方])".encode("gbk")):
        assert read(data).black == "黑方"
    with pytest.raises(ModuleNotFoundError):
        read("(;PB[黑方])".encode("gbk"))


@pytest.mark.parametrize("name", ["é", "Ștefan", "Ян", "Ω", "碁", "😀", "×"])
@pytest.mark.parametrize("label", ["", "CA[ISO-8859-1]"])
def test_short_utf8_stays_utf8(name, label):
    record = read(f"(;{label}PB[{name}])")
    assert (record.black, record.warnings) == (name, [])


def test_utf8_with_a_name_cut_inside_a_character_stays_utf8():
    record = read("(;PB[围棋少年".encode()[:-1] + "]PW[白方];B[pd])".encode())
    assert (record.black, record.white, record.move_count) == ("围棋少\ufffd", "白方", 1)
    assert warned(record, "replaced")


def test_a_utf8_mark_before_other_bytes_is_not_believed():
    assert read(codecs.BOM_UTF8 + "(;PB[黑方棋手])".encode("gbk")).black == "黑方棋手"


def test_joined_files_keep_their_own_encodings():
    names = {"GBK": "柯洁", "EUC-KR": "박정환", "UTF-8": "井山裕太"}
    data = b"".join(f"(;GM[1]CA[{codec}]PB[{name}])\n".encode(codec) for codec, name in names.items())
    assert [record.black for record in read_records(data)] == list(names.values())


def test_a_label_quoted_in_a_comment_is_only_text():
    assert read("(;CA[UTF-8]C[(;CA[Big5\\] 黑先])").warnings == []


def test_text_that_starts_late_in_a_long_file_is_found():
    assert "黑棋先行" in read(f"(;GC[{'plain ' * 50_000}];B[pd]C[黑棋先行])".encode("gbk")).to_sgf()
