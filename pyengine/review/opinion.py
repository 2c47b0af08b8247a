"""One network's estimates of a game's positions."""

import re

from pyengine.go import Points
from pyengine.model.catalogue import CATALOGUE
from pyengine.review.estimates import Estimate
from pyengine.review.explanation import stake_of
from pyengine.review.main_line import MainLine
from pyengine.review.verdicts import Verdicts, judge

_ARCHITECTURE = re.compile(r"b[0-9]+c([0-9]+)")  # as KataGo names its networks: blocks, then channels
_STRONG_CHANNELS = 256  # of the narrowest networks in KataGo's main run that are past professional strength


class Opinion:
    """What one network has made of a game so far. A move's loss always comes from a single opinion."""

    def __init__(self, main_line: MainLine, model: str) -> None:
        self.model = model
        self.rating = rating_of(model)
        self.is_strong = is_strong(model)
        self.estimates: list[Estimate | None] = [None] * len(main_line.positions)
        self.spent = [0] * len(main_line.positions)  # more than a position's visits if its search had to start again
        self.seconds = 0.0
        self.stored_stakes: dict[int, Points] = {}  # for moves whose maps of ownership were not stored
        self._main_line = main_line
        self._verdicts: Verdicts | None = None

    @property
    def verdicts(self) -> Verdicts:
        self._verdicts = self._verdicts or judge(self._main_line, self.estimates, self.is_strong)
        return self._verdicts

    @property
    def seen(self) -> int:
        """The number of positions that have an estimate."""
        return len(self.estimates) - self.estimates.count(None)

    @property
    def is_complete(self) -> bool:
        return None not in self.estimates

    def stake(self, index: int) -> Points:
        """The points that a move put at stake. Empty if that is not known."""
        ply = self._main_line.plies[index]
        before, after = (
            each["ownership"] if (each := self.estimates[turn]) else "" for turn in (ply.before, ply.after)
        )
        if before and after:
            return stake_of(self._main_line.grid, ply.color, before, after)
        return self.stored_stakes.get(index, 0)

    def enter(self, turn: int, estimate: Estimate) -> None:
        """Record a position's new estimate."""
        self.estimates[turn], self._verdicts = estimate, None


def rating_of(model: str) -> int:
    """The catalogue's rating for the architecture in a network's own name, or 0."""
    return next((net.rating for net in CATALOGUE.values() if net.name in model), 0)


def is_strong(model: str) -> bool:
    """Whether a network's verdicts count as checked, going by the architecture in its own name."""
    found = _ARCHITECTURE.search(model)
    return bool(found and int(found[1][:9]) >= _STRONG_CHANNELS)
