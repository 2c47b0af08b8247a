"""A file's bytes to text.

Decoding comes before parsing, because the second byte of a Shift_JIS, GBK or Big5 character can be a bracket or a
backslash. The user's choice comes first, then a byte-order mark, the file's label if the bytes fit it, UTF-8, and
lastly chardet's guess.
"""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise

from pyengine.records.charsets import chosen_codec, familiar_name, find_codec, is_sgf_default
from pyengine.records.problems import RecordError, Warnings, quote

_BYTE_ORDER_MARKS = {  # UTF-32's little-endian mark begins with UTF-16's
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_LABEL = re.compile(rb"(?:(?<![a-z])(?:CA|CharSet)\s*+\[|[\r\n]Lang=) *+(\w[\w .:-]{0,40}+)[\]\r\n]", re.IGNORECASE)
_GAME_START = re.compile(rb"\(\s*+;")

_CANDIDATES = (
    *("gb18030", "big5hkscs", "cp949", "cp932", "euc_jis_2004", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1254", "koi8-r"),
    *("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "iso2022_jp_2", "iso2022_kr"),
)
# UTF-16 without a mark and the ISO 2022 of old mail can pass for UTF-8, and do not keep ASCII's bytes for ASCII.
_WIDE_OR_ESCAPED = re.compile(rb"(?:[ -~]\0{1,3}){3}|\x1b\$")
# The second byte of a character can be any from "0" up.
_WORD_BEYOND_ASCII = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff]++[0-~]?[A-Za-z]*+)++")
_SAMPLE_WORDS = 20_000
_WHOLE_CHARACTERS_PER_CUT_ONE = 4


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, and the name of its encoding if that was guessed."""

    text: str
    guessed_encoding: str | None = None


def decode(data: bytes, warnings: Warnings, encoding: str | None = None) -> Decoded:
    """The text of a file, with "\\n" for every line end.

    Raises `RecordError` only if `encoding` is unknown, or the bytes do not fit it.
    """
    if encoding is not None:
        parts = [Decoded(_decode_as_chosen(data.removeprefix(codecs.BOM_UTF8), encoding, warnings))]
    elif marked := next((codec for codec, marks in _BYTE_ORDER_MARKS.items() if data.startswith(marks)), None):
        parts = [Decoded(_decode_leniently(data, marked, warnings))]
    else:
        parts = [_decode_part(part, warnings) for part in _split_at_labels(data)]
    text = "".join(part.text for part in parts).replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, next(filter(None, (part.guessed_encoding for part in parts)), None))


def _decode_as_chosen(data: bytes, encoding: str, warnings: Warnings) -> str:
    codec = chosen_codec(encoding)
    if not codec.startswith("utf-8") and not data.isascii() and _is_utf8(data):
        warnings.add("The file was read in the encoding {}, as asked, but it looks like UTF-8.", encoding)
    if not _mostly_fits(data, codec):
        raise RecordError(f"its bytes are not valid in the encoding {encoding}; choose another")
    return _decode_leniently(data, codec, warnings)


def _split_at_labels(data: bytes) -> list[bytes]:
    """Cuts a collection where its label changes, since each game has a CA of its own."""
    cuts = [0]
    for before, label in pairwise(_LABEL.finditer(data)):
        if label[1].lower() != before[1].lower():
            cuts += [game.start() for game in _GAME_START.finditer(data, before.end(), label.start())][-1:]
    return [data[start:end] for start, end in pairwise([*cuts, len(data)])]


def _decode_part(data: bytes, warnings: Warnings) -> Decoded:
    label = found[1].decode().strip() if (found := _LABEL.search(data)) else ""
    stated = None if is_sgf_default(label) else find_codec(label)
    as_stated = None if data.startswith(codecs.BOM_UTF8) else _decode_as_stated(data, stated)
    data = data.removeprefix(codecs.BOM_UTF8)
    if _is_utf8(data):
        # Editors convert a file to UTF-8 and leave its label, which then splits the characters. A short Chinese or
        # Korean name can also be UTF-8 by chance, but character for character.
        if as_stated is not None and len(as_stated) == len(data.decode("utf-8", "replace")):
            return Decoded(as_stated)
        if stated and not stated.startswith("utf-8") and not data.isascii():
            warnings.add("The file gives its encoding as {}, but it is UTF-8.", quote(label))
        return Decoded(_decode_leniently(data, "utf-8", warnings))
    if as_stated is not None:
        return Decoded(as_stated)
    codec = _guess_codec(data)
    name = familiar_name(codec)
    if label and not is_sgf_default(label):
        warnings.add("The file is not in the encoding that it gives, {}; {} was guessed.", quote(label), name)
    else:
        warnings.add("The file does not state its encoding; {} was guessed.", name)
    return Decoded(_decode_leniently(data, codec, warnings), name)


def _decode_as_stated(data: bytes, codec: str | None) -> str | None:
    """The text in the label's codec, or None if the bytes do not fit it."""
    # A label that can be read as ASCII is not in UTF-16 or UTF-32.
    if codec and not codec.startswith(("utf-16", "utf-32")):
        with suppress(UnicodeError):
            # Unlike `bytes.decode`, this forgives a last character that the end of a truncated file has cut.
            return codecs.getincrementaldecoder(codec)().decode(data)
    return None


def _is_utf8(data: bytes) -> bool:
    return not _WIDE_OR_ESCAPED.search(data) and _mostly_fits(data, "utf-8")


def _mostly_fits(data: bytes, codec: str) -> bool:
    """Whether the bytes are in the codec, but for a few broken characters: servers cut names to a count of bytes."""
    text = data.decode(codec, "replace")
    cut = len(text) - len(data.decode(codec, "ignore"))
    whole = len(text) - len(text.encode("ascii", "ignore")) - cut
    return whole >= _WHOLE_CHARACTERS_PER_CUT_ONE * cut


def _guess_codec(data: bytes) -> str:
    import chardet  # a browser downloads it only when it is missed here

    # Given a whole game, chardet takes the moves for Western text. So it gets only the words that are in doubt.
    words = (word[0] for word in islice(_WORD_BEYOND_ASCII.finditer(data), _SAMPLE_WORDS))
    sample = data if _WIDE_OR_ESCAPED.search(data) else b"\n".join(words)
    return chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)["encoding"] or "cp1252"


def _decode_leniently(data: bytes, codec: str, warnings: Warnings) -> str:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        warnings.add("Some bytes are not valid in the file's encoding, and were replaced by \ufffd.")
        return data.decode(codec, "replace")
