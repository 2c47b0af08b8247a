# ruff: noqa: RUF001 (the look-alike characters are the data)
import codecs

import pytest

from pyengine.records import read_records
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


@pytest.mark.parametrize(("codec", "black", "white"), NAMES)
@pytest.mark.parametrize("label", ["", "CA[UTF-8]", "CA[nonsense]", "CA[hex]"])
def test_two_names_are_enough_to_tell_the_encoding(codec, black, white, label):
    record = read(f"(;{label}PB[{black}]PW[{white}];B[pd])".encode(codec))
    assert (record.black, record.white, record.move_count) == (black, white, 1)
    assert warned(record, "encoding")


@pytest.mark.parametrize(("codec", "black", "white"), [*NAMES, ("cp1255", "עלי", "אמיר"), ("mac-roman", "René", "Ås")])
def test_a_true_label_is_believed_without_a_warning(codec, black, white):
    record = read(f"(;CA[{codec}]PB[{black}]PW[{white}])".encode(codec))
    assert (record.black, record.white, record.warnings) == (black, white, [])


@pytest.mark.parametrize("label", ["ISO-8859-1", "GB2312", "Big5", "EUC-KR", "Shift_JIS", "UTF-16"])
@pytest.mark.parametrize(
    ("codec", "text"),
    [("gbk", "这手棋太重了，应该先在角上交换。"), ("euc_kr", "흑이 좋은 바둑입니다."), ("cp932", "白の勝ちです。")],
)
def test_a_sentence_outweighs_a_false_label(label, codec, text):
    assert read(f"(;CA[{label}]PB[{text}])".encode(codec)).black == text


def test_a_name_that_is_utf8_by_chance_is_not_taken_for_it():
    data = "(;PB[石山])".encode("gbk")
    assert data.decode("utf-8") == "(;PB[ʯɽ])"
    assert read(data).black == "石山"


@pytest.mark.parametrize("name", ["é", "Ștefan", "Ян", "Ω", "碁", "😀", "×"])
def test_short_utf8_stays_utf8(name):
    record = read(f"(;PB[{name}])")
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
    assert "黑棋先行" in read(f"(;GC[{'plain ' * 20_000}];B[pd]C[黑棋先行])".encode("gbk")).to_sgf()
