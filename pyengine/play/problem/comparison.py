"""The verdict on a move, from how it compares with the best other move and with a pass.

The thresholds are in the points of `Stakes.score`. They were fitted, with b10c384, to the tuning part of
`python -m benchmarks.problems --problems` and to the classic shapes.
"""

from dataclasses import dataclass
from enum import StrEnum

from pyengine.model.tensors import Floats

_LEAST_LOSS, _LOSS_SHARE = 2.5, 0.25  # a move that fails loses more than these points, and this share of the gain
_TOLERANCE = 0.5  # the most that a right move loses
_LEAST_GAIN = 7.0  # of a solution, unless it changes a chain's fate or stands out
_LEAST_MARGIN = 3.5  # over every other move, of one that stands out
_FATE_SWING = 1.4  # of a chain's ownership, which is 2 from certain life to certain death
_CLEAR_GAIN, _CLEAR_SWING = 10.0, 1.6  # of a solution that is beyond doubt
_SAME_FATE = 0.15  # a difference in a chain's ownership that says nothing
_KO_SHARE = 0.4  # of what is at stake, that hangs on who wins a ko


class Verdict(StrEnum):
    """How a problem stands after the solver's move."""

    ON_TRACK = "on-track"
    SOLVED = "solved"
    ONLY_KO = "only-ko"
    FAILED = "failed"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Fate:
    """The solver's score on a board, with the opponent to move."""

    strict: float  # if the solver loses every ko
    lenient: float  # if the solver wins it
    forecast: Floats  # between the two

    @property
    def score(self) -> float:
        """A ko counts half."""
        return (self.strict + self.lenient) / 2


@dataclass(frozen=True, slots=True)
class Comparison:
    """The outcomes of the solver's move, of the best other move known, and of a pass at the start."""

    played: Fate
    rival: Fate
    passed: Fate
    swing: float  # of the chain whose fate the best move changes most
    shortfall: float  # of the chain on which the solver's move does worst beside the best

    @property
    def best(self) -> Fate:
        return self.played if self.played.score >= self.rival.score else self.rival

    @property
    def loss(self) -> float:
        """The points by which the solver's move falls short of the best."""
        return self.best.score - self.played.score

    @property
    def gain(self) -> float:
        """The points by which the best move beats a pass."""
        return self.best.score - self.passed.score

    @property
    def keeps_most(self) -> bool:
        """Whether the solver's move is nearer to the best than to a pass."""
        return self.loss < self.gain / 2

    @property
    def is_clear(self) -> bool:
        """Whether more reading is unlikely to change the verdict. Where the best is a ko, it may find better."""
        is_solved = self.gain > _CLEAR_GAIN and self.swing > _CLEAR_SWING and not self.is_ko(self.best)
        return is_solved and (self.loss < _TOLERANCE or not self.keeps_most)

    def is_ko(self, outcome: Fate) -> bool:
        """Whether an outcome hangs on a ko."""
        at_stake = max(self.best.lenient, outcome.lenient) - self.passed.strict
        return outcome.lenient - outcome.strict > max(_KO_SHARE * at_stake, _LEAST_LOSS)

    def verdict(self) -> Verdict:
        """Judge the move. To be the best is not enough where the best achieves little: the solution has been missed."""
        if self.swing > _CLEAR_SWING and self.shortfall <= _SAME_FATE:
            return Verdict.ON_TRACK  # the stones live or die as they should, and a few points more are no matter
        if self.loss > max(_LEAST_LOSS, _LOSS_SHARE * self.gain) and self.shortfall > _SAME_FATE:
            return Verdict.ONLY_KO if self.is_ko(self.played) and not self.is_ko(self.best) else Verdict.FAILED
        # Counted at half, the ko for a small group would never stand out.
        played = self.played.lenient if self.is_ko(self.played) else self.played.score
        rival = self.rival.lenient if self.is_ko(self.played) else self.rival.score
        stands_out = played - rival > _LEAST_MARGIN
        is_solution = self.gain > _LEAST_GAIN or self.swing > _FATE_SWING or stands_out
        return Verdict.ON_TRACK if is_solution and self.loss < _TOLERANCE else Verdict.UNSURE
