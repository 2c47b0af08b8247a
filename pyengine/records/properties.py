"""SGF's property names: which exist, what they hold, and how other programs spell them."""

import re
from functools import lru_cache


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


MOVES = ("B", "W")
STONES = ("AB", "AW", "AE")
SETUP = (*STONES, "PL")
MARKED_POINTS = _names("CR DD MA SL SQ TB TR TW VW")
TEXTS = _names("AN BR BT C CP DT EV GC GN N ON OT PB PC PW RE RO RU SO US WR WT")
GAME_INFO = (TEXTS - {"C", "N"}) | _names("HA KM SZ TM")
SINGLE_VALUED = TEXTS | GAME_INFO | _names("AP BL CA FF GM MN OB OW PL ST WL")
KNOWN = SINGLE_VALUED | MARKED_POINTS | {*MOVES, *SETUP} | _names("AR BM DM DO FG GB GW HO IT KO LB LN PM TE UC HD RD")

# FF[1] to FF[3] pad names with small letters. Once a file's letter case has been changed, only the whole word tells.
_LONG_NAMES = (
    "AddBlack AddEmpty AddWhite Black BlackLeft BlackRank ChArset Comment CoPyright DaTe EVent FileFormat GaMe "
    "GameComment GameName HAndicap KoMi Name PlaCe PLayer PlayerBlack PlayerWhite REsult ROund RUles SiZe SOurce TiMe "
    "USer VieW White WhiteLeft WhiteRank"
)
_SHORT_NAMES = {name.upper(): re.sub("[a-z]", "", name) for name in _LONG_NAMES.split()}
_LONGEST_NAME = 64  # sgfmill reads no longer ones

# The end of a value whose closing bracket was escaped by accident, so that it ran on through the next property.
SWALLOWED_PROPERTY = re.compile(
    rf"\]([\s;()]*+(?:[BW](?=\[[a-z]{{2}}\Z)|{'|'.join(sorted(GAME_INFO))}))\[[^\[\]]*+\Z",
)


def is_known(written: str) -> bool:
    """Whether this is a standard name, in any case, or in its usual long form."""
    return written.upper() in KNOWN or written.upper() in _SHORT_NAMES


@lru_cache(maxsize=512)
def standard_name(written: str) -> str:
    """The FF[4] name, all capitals, of a property as some file spells it."""
    capitals = written.upper()
    if capitals in KNOWN:
        return capitals
    if capitals in _SHORT_NAMES:
        return _SHORT_NAMES[capitals]
    if not written.isalpha():  # marked as private, since dropping the digit of "B2" would make a move of it
        return ("XX" + re.sub("[^A-Z]", "", capitals))[:_LONGEST_NAME]
    return (re.sub("[a-z]", "", written) or capitals)[:_LONGEST_NAME]
