"""Bytes to text, whatever the file claims.

Decoding comes before parsing, because the second byte of a Shift-JIS, GBK or Big5 character can be a bracket or a
backslash. A byte-order mark outranks valid UTF-8, which outranks the file's label, which outranks a guess unless the
guess reads much better.
"""

import codecs
import re
from itertools import islice, pairwise

from pyengine.records import languages
from pyengine.records.problems import Warnings, quote

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LABEL = re.compile(rb"(?:(?<![a-z])(?:CA|CharSet)\s*+\[|[\r\n]Lang=) *+(\w[\w .:-]{0,40}+)[\]\r\n]", re.IGNORECASE)
_GAME_START = re.compile(rb"\(\s*+;")
_CHARACTER_SETS = re.compile(r"utf-(8|16|32).*|cp(4|7|8|9|12)\d\d|iso8859.*|koi8.*|mac-.*|euc.*|gb.*|big5.*|shift.*")
# Programs label a file with the standard's name and then write their system's larger set.
_SUPERSETS = {
    "gb18030": "gb gb2312 gbk cp936 ms936 windows936 euccn xgbk gb231280 chinese",
    "cp950": "big5 ms950 windows950",
    "cp949": "euckr ks ksc ksc5601 ksc56011987 uhc ms949 windows949 xwindows949 korean",
    "cp932": "shiftjis sjis xsjis ms932 windows932 windows31j mskanji",
    "cp1252": "iso88591 latin1 ansi",
    "cp1254": "iso88599 latin5",
    "cp874": "tis620 windows874",
    "utf-16": "utf16le utf16be unicode ucs2",
}
_ALIASES = {alias: codec for codec, aliases in _SUPERSETS.items() for alias in aliases.split()}
_GUESSES = tuple(dict.fromkeys(codec for language in languages.LANGUAGES for codec in language.codecs))
_FAMILIAR_NAMES = {"cp932": "Shift-JIS", "cp949": "EUC-KR", "cp950": "Big5", "euc_jp": "EUC-JP"}

# No multi-byte character of these encodings begins with an ASCII byte or contains one below "0".
_TEXT_RUN = re.compile(rb"[\x80-\xff][\x30-\xff]{0,400}+(?:[ ,.][\x30-\xff]{1,400}+){0,8}+")
_SAMPLE_BYTES = 4_000
_SAMPLE_RUNS = 500
_LABEL_BITS = 9.0
_LABEL_DISCOUNT = 0.9


def decode(data: bytes, warnings: Warnings) -> str:
    """The text of a file, with "\\n" for every line end. Never fails: bytes that fit nothing become U+FFFD."""
    if wide := _wide_codec(data):
        if not data.startswith(tuple(mark for mark, _ in _MARKS)):
            warnings.add("The file does not state its encoding; it was read as {}.", wide.upper())
        text = _decode_as(data, wide, warnings)
    elif data.isascii() and b"\x1b" not in data:
        text = data.decode("ascii")
    else:
        text = "".join(_decode_narrow(part, warnings) for part in _parts(data))
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide_codec(data: bytes) -> str | None:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    head = data[:_SAMPLE_BYTES]
    if b"\0" not in head:
        return None
    # Every format is mostly ASCII, which only the right width and byte order bring out.
    printable = {
        codec: len(re.findall(r"[ -~]", head.decode(codec, "ignore"))) * len(" ".encode(codec)) for _, codec in _MARKS
    }
    best = max(printable, key=printable.__getitem__)
    return best if printable[best] > max(len(head) // 10, 8) else None


def _parts(data: bytes) -> list[bytes]:
    """Cuts a collection where its label changes, since joining files does not give them one encoding."""
    cuts = [0]
    for before, label in pairwise(_LABEL.finditer(data)):
        if label[1].lower() != before[1].lower():
            cuts += [game.start() for game in _GAME_START.finditer(data, before.end(), label.start())][-1:]
    return [data[start:end] for start, end in pairwise([*cuts, len(data)])]


def _decode_narrow(data: bytes, warnings: Warnings) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    found = _LABEL.search(data)
    label = found[1].decode().strip() if found else ""
    if data.isascii():
        return _decode_seven_bit(data, label, warnings)
    claimed = _codec_for(label)
    codec = _choose_codec(data, claimed)
    name = _FAMILIAR_NAMES.get(codec, codec.upper())
    if label and codec != claimed:
        warnings.add("The file gives its encoding as {}, but it was read as {}.", quote(label), name)
    elif not label and codec != "utf-8":
        warnings.add("The file does not state its encoding; it was read as {}.", name)
    return _decode_as(data, codec, warnings)


def _decode_seven_bit(data: bytes, label: str, warnings: Warnings) -> str:
    """Old mail carries Japanese and Korean in ASCII bytes, between escape sequences."""
    if not re.search(rb"\x1b\$(?:[@B]|\)C)", data):
        return data.decode("ascii")
    if "2022" not in label:
        warnings.add("The file does not state its encoding; it was read as {}.", "ISO-2022")
    return _decode_as(data, "iso2022_kr" if b"\x1b$)C" in data else "iso2022_jp_ext", warnings)


def _codec_for(label: str) -> str | None:
    if alias := _ALIASES.get(re.sub(r"[^a-z0-9]", "", label.lower())):
        return alias
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return None
    return name if _CHARACTER_SETS.fullmatch(name) else None  # Python's codecs include "hex" and "unicode_escape"


def _choose_codec(data: bytes, claimed: str | None) -> str:
    sample = _sample(data)
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    # Servers cut names to a byte count, and downloads stop anywhere, so UTF-8 can have a few broken characters.
    if sound >= 4 * broken and not _utf8_by_chance(as_utf8, sound):
        return "utf-8"
    costs = {codec: languages.cost(sample.decode(codec, "replace"), codec) for codec in _GUESSES}
    if claimed and not claimed.startswith("utf"):
        costs[claimed] = languages.cost(sample.decode(claimed, "replace"), claimed) * _LABEL_DISCOUNT - _LABEL_BITS
    if sound >= broken:
        costs["utf-8"] = languages.cost(sample.decode("utf-8", "replace"), "utf-8") + _utf8_doubt(sound, claimed)
    return min(costs, key=costs.__getitem__)


def _utf8_by_chance(text: str, sound: int) -> bool:
    """One Chinese or Korean character in eight is also a two-byte UTF-8 letter, so a short name can be all such."""
    return sound <= 4 and bool(re.search(r"(?<![a-zA-Z])[\u0180-\u03ff\u0460-\u07ff](?![a-zA-Z])", text))


def _utf8_doubt(sound: int, claimed: str | None) -> float:
    return -_LABEL_BITS if claimed == "utf-8" else 7.0 * sound


def _sample(data: bytes) -> bytes:
    """The first stretches of non-ASCII text, each with the character before it."""
    runs = (data[max(run.start() - 1, 0) : run.end()] for run in islice(_TEXT_RUN.finditer(data), _SAMPLE_RUNS))
    return b"\n".join(runs)[:_SAMPLE_BYTES]


def _decode_as(data: bytes, codec: str, warnings: Warnings) -> str:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        warnings.add("Some bytes are not valid in the file's encoding, and were replaced by \ufffd.")
        return data.decode(codec, "replace")
