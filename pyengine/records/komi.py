# ruff: noqa: RUF001 (the look-alike characters are the data)
"""Komi as people and servers write it: with a comma, in words, in stones, or scaled to avoid the decimal point."""

import re
import unicodedata

from pyengine.go.rules import MAX_KOMI

_FRACTIONS = {"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "四分之一": " 1/4", "四分之三": " 3/4", "二分之一": " 1/2"}
_DIGITS = str.maketrans("〇零一二三四五六七八九−", "00123456789-")
_NUMBER = re.compile(
    r"(?P<sign>-)?\s*(?:(?P<whole>[0-9]{1,6})(?![0-9/]))?(?:[.,'·点](?P<decimals>[0-9]+))?"
    r"(?:[\s又+]*(?P<numerator>[1-3])/(?P<denominator>[24]))?"
)
_FIRST_DIGIT = re.compile(r"-?\s*[.,]?[0-9]")
_HALF = re.compile("半|반|half")
_NONE = re.compile("none|no komi|なし|無|无|없")
_STONES = re.compile("子|stone|zi")
_REVERSE = re.compile("逆|倒|역|reverse")
_TENTHS = frozenset({45, 55, 65, 75, 85})
_LARGEST_UNSCALED = 150


def read_komi(text: str, *, fox: bool = False, chinese: bool = False, handicap: bool = False) -> float | None:
    """The komi in points, or None if the text gives none that can be played.

    `fox` says that the Fox server wrote it, `chinese` that the rules count in stones, and `handicap` that the game is
    not an even one. They decide only between readings that would otherwise be ambiguous.
    """
    text = _plain(text)
    start = _FIRST_DIGIT.search(text)
    number = start and _NUMBER.match(text, start.start())
    if not number:
        return 0.5 if _HALF.search(text) else 0.0 if _NONE.search(text) else None
    if re.search("[0-9]", text[number.end() :]):
        return None
    value = float(f"{number['whole'] or 0}.{number['decimals'] or 0}")
    if number["numerator"]:
        value += int(number["numerator"]) / int(number["denominator"])
    elif _HALF.search(text):
        value += 0.5

    if _STONES.search(text):
        value *= 2
    elif number["decimals"] is None and value % 1 == 0:
        value = _unscaled(int(value), fox, chinese, handicap)
    else:
        value = _in_points(value)
    if value > MAX_KOMI:
        return None
    komi = round(value * 2) / 2
    return -komi if komi and (number["sign"] or _REVERSE.search(text)) else komi


def komi_text(komi: float) -> str:
    """A large whole komi gets a decimal point, so that it is never taken for a scaled one."""
    return f"{komi:g}" if abs(komi) < 25 else f"{komi:.1f}"


def _plain(text: str) -> str:
    text = text[:80]
    for written, fraction in _FRACTIONS.items():
        text = text.replace(written, fraction)
    return unicodedata.normalize("NFKC", text).lower().translate(_DIGITS)


def _unscaled(value: int, fox: bool, chinese: bool, handicap: bool) -> float:
    if value in _TENTHS:
        return value / 10
    if value > 2_000 and value % 250 == 0:
        value //= 10
    if value % 25 or not (fox or value > _LARGEST_UNSCALED or (handicap and value == 50)):
        return value
    hundredths = value / 100
    in_stones = (chinese and 2.5 <= hundredths <= 4) or (fox and hundredths == 3.5)
    return hundredths * 2 if in_stones else _in_points(hundredths)


def _in_points(value: float) -> float:
    """Only a komi counted in stones, at two points each, ends in a quarter."""
    return value * 2 if value < 5 and value % 0.5 == 0.25 else value
