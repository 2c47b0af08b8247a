"""The names of encodings, as files and users spell them and as messages show them."""

import codecs
import re

from pyengine.records.problems import RecordError, quote

USUAL_ENCODINGS = (
    *("UTF-8", "GB18030", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR"),
    *("Windows-1250", "Windows-1251", "Windows-1252", "Windows-1253", "Windows-1254", "Windows-1255", "Windows-1256"),
    *("Windows-1257", "Windows-1258", "Windows-874", "ISO-8859-2", "KOI8-R", "CP866", "Mac-Roman"),
)
"""Those that the page offers."""

# Programs give the standard's name and then write their system's larger set.
_SUPERSETS = {
    "gb18030": "gb gb2312 gbk cp936 ms936 windows936 euccn xgbk gb231280 chinese",
    "cp950": "big5 ms950 windows950",
    "cp949": "euckr ks ksc ksc5601 ksc56011987 uhc ms949 windows949 xwindows949 korean",
    "cp932": "shiftjis sjis xsjis ms932 windows932 windows31j mskanji",
    "euc_jis_2004": "eucjp xeucjp euc",
    "cp1252": "iso88591 latin1",
    "cp1254": "iso88599 latin5",
    "cp874": "tis620 windows874",
}
_ALIASES = {alias: codec for codec, aliases in _SUPERSETS.items() for alias in aliases.split()}
# Python's codecs also include "hex" and "unicode_escape".
_CHARACTER_SETS = re.compile(
    r"ascii|utf-(8|16|32).*|cp(4|7|8|9|12)\d\d|(iso8859|iso2022|koi8|mac-|euc|gb|big5|shift).*"
)
_FAMILIAR_NAMES = {
    "big5hkscs": "Big5-HKSCS",
    "cp932": "Shift_JIS",
    "cp949": "EUC-KR",
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP-2",
    "iso2022_kr": "ISO-2022-KR",
}


def find_codec(name: str) -> str | None:
    """Python's codec for an encoding, or None if there is no encoding of that name."""
    if alias := _ALIASES.get(_letters(name)):
        return alias
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return codec if _CHARACTER_SETS.fullmatch(codec) else None


def chosen_codec(name: str) -> str:
    """Python's codec for an encoding that the user named. Raises `RecordError`."""
    if codec := find_codec(name):
        return codec
    examples = "UTF-8, GB18030, Big5, Shift_JIS, EUC-JP, EUC-KR or Windows-1252"
    raise RecordError(f"{quote(name)} is not the name of an encoding, such as {examples}")


def is_sgf_default(name: str) -> bool:
    """Whether the name is Latin-1's, which programs write whatever their encoding is."""
    return _letters(name) in ("iso88591", "latin1")


def familiar_name(codec: str) -> str:
    """The name by which users know a codec, and which `find_codec` takes."""
    return _FAMILIAR_NAMES.get(codec) or codec.upper().replace("CP", "Windows-")


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())
