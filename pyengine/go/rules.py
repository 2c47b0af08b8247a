"""KataGo's rule options, its named rule sets, and their spellings."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

MAX_KOMI = 400


class RulesError(ValueError):
    """Rules or a komi that cannot be played."""


class Ko(StrEnum):
    """The ko rule: the simple one, or a superko."""

    SIMPLE = "SIMPLE"
    POSITIONAL = "POSITIONAL"
    SITUATIONAL = "SITUATIONAL"


class Scoring(StrEnum):
    """Area scoring or territory scoring."""

    AREA = "AREA"
    TERRITORY = "TERRITORY"


class Tax(StrEnum):
    """Which eyes do not count: none, those in seki, or two points of every group as well."""

    NONE = "NONE"
    SEKI = "SEKI"  # eyes in seki do not count
    ALL = "ALL"  # and every living group pays two points


class HandicapBonus(StrEnum):
    """What White gets for N handicap stones."""

    ZERO = "0"
    N = "N"
    N_MINUS_ONE = "N-1"

    def points_for(self, stones: int) -> int:
        """White's bonus for so many handicap stones."""
        if self is HandicapBonus.ZERO:
            return 0
        return stones if self is HandicapBonus.N else max(stones - 1, 0)


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set and a komi, in KataGo's options. The defaults are Tromp-Taylor's."""

    ko: Ko = Ko.POSITIONAL
    scoring: Scoring = Scoring.AREA
    tax: Tax = Tax.NONE
    suicide: bool = True  # of two or more stones
    has_button: bool = False  # the first pass is worth half a point
    white_handicap_bonus: HandicapBonus = HandicapBonus.ZERO
    friendly_pass_ok: bool = False  # players agree on dead stones, and need not capture them
    komi: float = 7.5
    pass_alive_assumes_suicide: bool = False  # a network's preference, not a player's
    no_territory_beside_atari: bool = False  # another; it matters only to territory scoring with no tax

    def __post_init__(self) -> None:
        if not (abs(self.komi) <= MAX_KOMI and self.komi * 2 % 1 == 0):
            raise RulesError(f"Komi must be a whole or half number from -{MAX_KOMI} to {MAX_KOMI}, not {self.komi}")
        if self.has_button and self.scoring is not Scoring.AREA:
            raise RulesError("The button needs area scoring")

    @classmethod
    def parse(cls, spelling: str | Mapping[str, Any]) -> "Rules":
        """Read a name, KataGo's JSON options as a mapping or as text, or its "koSIMPLEscoreAREA..." form."""
        if not isinstance(spelling, str):
            return _from_options(spelling)
        text = spelling.strip()
        if (name := rules_name(text)) is not None:
            return NAMED_RULES[name]
        if _COMPACT_FORM.fullmatch(text):
            return _from_options({_COMPACT_KEYS.get(key, key): value for key, value in _COMPACT_OPTION.findall(text)})
        if text.startswith("{"):
            try:
                options = json.loads(text)
            except (ValueError, RecursionError) as error:
                raise RulesError(f"The rules are not valid JSON: {error}") from None
            return _from_options(options)
        raise RulesError(f'Unknown rules "{text}"; known names are {", ".join(NAMED_RULES)}')

    def with_option(self, key: str, value: object) -> "Rules":
        """Change one option, named and spelled as in KataGo's JSON."""
        return replace(self, **_read_options({key: value}))

    def options(self) -> dict[str, str | bool]:
        """KataGo's JSON form, without the komi."""
        return {key: getattr(self, field) for key, (field, _) in sorted(_OPTIONS.items()) if key != "komi"}

    @property
    def life_allows_suicide(self) -> bool:
        """Whether pass-alive areas are judged as if suicide were legal."""
        return self.suicide or self.pass_alive_assumes_suicide

    @property
    def can_draw(self) -> bool:
        """Whether the komi allows a tie."""
        return (self.komi % 1 == 0) != self.has_button


_CHINESE = Rules(Ko.SIMPLE, suicide=False, white_handicap_bonus=HandicapBonus.N, friendly_pass_ok=True)
_JAPANESE = Rules(Ko.SIMPLE, Scoring.TERRITORY, Tax.SEKI, suicide=False, komi=6.5)
_AGA = replace(_CHINESE, ko=Ko.SITUATIONAL, white_handicap_bonus=HandicapBonus.N_MINUS_ONE)

NAMED_RULES = {
    "tromp-taylor": Rules(),
    "chinese": _CHINESE,
    "chinese-ogs": replace(_CHINESE, ko=Ko.POSITIONAL),
    "chinese-kgs": replace(_CHINESE, ko=Ko.POSITIONAL),
    "japanese": _JAPANESE,
    "korean": _JAPANESE,
    "stone-scoring": replace(_CHINESE, tax=Tax.ALL, white_handicap_bonus=HandicapBonus.ZERO),
    "ancient-territory": replace(_JAPANESE, tax=Tax.ALL),
    "aga": _AGA,
    "bga": _AGA,
    "aga-button": replace(_AGA, has_button=True, komi=7.0),
    "new-zealand": Rules(Ko.SITUATIONAL, friendly_pass_ok=True, komi=7.0),
    "ing": Rules(friendly_pass_ok=True),
}
NAME_BY_LETTERS = {name.replace("-", ""): name for name in NAMED_RULES} | {
    "ancientarea": "stone-scoring",
    "french": "aga",
    "nz": "new-zealand",
    "goe": "ing",
}

_OPTIONS: dict[str, tuple[str, type]] = {
    "ko": ("ko", Ko),
    "scoring": ("scoring", Scoring),
    "tax": ("tax", Tax),
    "suicide": ("suicide", bool),
    "hasButton": ("has_button", bool),
    "whiteHandicapBonus": ("white_handicap_bonus", HandicapBonus),
    "friendlyPassOk": ("friendly_pass_ok", bool),
    "komi": ("komi", float),
}
_COMPACT_KEYS = {"sui": "suicide", "button": "hasButton", "whb": "whiteHandicapBonus", "fpok": "friendlyPassOk"}
_COMPACT_OPTION = re.compile(r"(komi|ko|scoring|score|tax|sui|button|whb|fpok) *([-.0-9A-Z]+) *")
_COMPACT_FORM = re.compile(f"(?:{_COMPACT_OPTION.pattern})+")
_TRUTH = {"TRUE": True, "1": True, "FALSE": False, "0": False}


def rules_name(text: str) -> str | None:
    """The key in `NAMED_RULES` that this text spells, whatever its case, spaces and dashes."""
    return NAME_BY_LETTERS.get(re.sub(r"[-_\s]", "", text.lower()))


def _from_options(options: Mapping[str, Any]) -> Rules:
    fields = _read_options(options)
    if fields.get("scoring") is Scoring.TERRITORY:
        return replace(Rules(tax=Tax.SEKI, komi=6.5), **fields)
    return replace(Rules(komi=7.0 if fields.get("has_button") else 7.5), **fields)


def _read_options(options: Mapping[str, Any]) -> dict[str, Any]:
    fields = {}
    for key, value in options.items():
        try:
            field, kind = _OPTIONS["scoring" if key == "score" else key]
        except KeyError:
            raise RulesError(f'Unknown rules option "{key}"; the options are {", ".join(_OPTIONS)}') from None
        text = "null" if value is None else str(value).strip().upper()
        try:
            fields[field] = _TRUTH[text] if kind is bool else kind(text)
        except (KeyError, ValueError):
            choices = ", ".join(kind) if issubclass(kind, StrEnum) else "true, false" if kind is bool else "numbers"
            raise RulesError(f'The rules option "{key}" cannot be "{value}"; it takes {choices}') from None
    return fields
