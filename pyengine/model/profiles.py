"""Whom a human-style network imitates: a profile's name to its 192 inputs.

| Name                      | Players                                                         |
|---------------------------|-----------------------------------------------------------------|
| rank_20k ... rank_9d      | amateurs of that rank, in 2020                                  |
| preaz_20k ... preaz_9d    | the same in 2016, before engines changed the opening            |
| rank_5k_2d, preaz_1d_8k   | Black's rank, then White's                                      |
| proyear_1800 ... 2023     | professionals of that year                                      |

The positions and scales of the inputs are those of KataGo's sgfmetadata.cpp.
"""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from math import log, tau

import numpy as np

from pyengine.go import BLACK, Color
from pyengine.model.header import METADATA_INPUTS
from pyengine.model.tensors import Floats

_RANKS = [f"{dan}d" for dan in range(9, 0, -1)] + [f"{kyu}k" for kyu in range(1, 21)]
_RANK_INPUTS = 34
_DAYS_PER_CYCLE = np.geomspace(7, 7 * 80_000, 32)
_KGS, _GOGOD, _GO4GO = 2, 5, 6  # the collections of games that the network learned from


@dataclass(frozen=True, slots=True)
class Profile:
    """The players whom a human-style network imitates: their ranks, their time and where they played."""

    black_rank: int  # counted down from 9 dan, which is 1
    white_rank: int
    day: date
    source: int

    @classmethod
    def parse(cls, name: str) -> "Profile":
        """Read a `humanSLProfile`, such as "rank_5k". Raises `ValueError`."""
        if (pro := re.fullmatch(r"proyear_([0-9]{4})", name)) and 1800 <= (year := int(pro[1])) <= 2023:
            return cls(1, 1, date(year, 6, 1), _GOGOD if year <= 2020 else _GO4GO)
        era, *ranks = name.split("_")
        if era in ("rank", "preaz") and len(ranks) in (1, 2) and set(ranks) <= set(_RANKS):
            day = date(2020, 3, 1) if era == "rank" else date(2016, 9, 1)
            return cls(_RANKS.index(ranks[0]) + 1, _RANKS.index(ranks[-1]) + 1, day, _KGS)
        raise ValueError(
            f'Unknown humanSLProfile "{name}"; use rank_20k to rank_9d, preaz_20k to preaz_9d, '
            "two ranks as in rank_5k_2d, or proyear_1800 to proyear_2023"
        )


@lru_cache(maxsize=256)
def metadata_inputs(profile: Profile, to_play: Color, area: int) -> Floats:
    """A profile as the network's inputs, from the side of the player to move."""
    row = np.zeros(METADATA_INPUTS, np.float32)
    row[0:2] = 1  # both players are human
    ranks = (profile.black_rank, profile.white_rank)
    for start, rank in zip((6, 6 + _RANK_INPUTS), ranks if to_play is BLACK else ranks[::-1], strict=True):
        row[start : start + rank] = 1

    if profile.source == _KGS:
        main_time, period, periods = 1200, 30, 5
        row[74], row[79] = 0.5, 1  # perhaps rated; byo-yomi
    else:
        main_time = period = periods = 0
        row[75] = 1  # the clock is unknown
    row[82:87] = (
        0.4 * (log(main_time + 60) - 6.5),
        0.3 * (log(period + 1) - 3),
        0.5 * (log(periods + 2) - 1.5),
        0.25 * (log(2) - 1.5),  # no Canadian overtime
        0.5 * log(area / 361),
    )
    angles = tau * (profile.day - date(1970, 1, 1)).days / _DAYS_PER_CYCLE
    row[87:151:2], row[88:151:2] = np.cos(angles), np.sin(angles)
    row[151 + profile.source] = 1
    return row
