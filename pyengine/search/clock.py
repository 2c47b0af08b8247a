"""Game clocks, and how much of one a move may use."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from pyengine.go import Board

_OWN_LAG = 0.05  # between the end of a search and its move's reaching the pipe
_GRACE = 1.0  # for a clock that shows no time at all, as one in whole seconds does before it runs out


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A game's time limits, in seconds.

    Main time alone is absolute; an increment makes it Fischer's, and periods add overtime.

    Byo-yomi has several periods of one stone each, and Canadian overtime one period of several stones.
    """

    main: float
    increment: float = 0.0
    main_cap: float = inf
    move_cap: float = inf
    period: float = 0.0
    periods: int = 0
    stones: int = 1


class Allowance(NamedTuple):
    """The seconds that one move may take."""

    aim: float
    deadline: float  # past this, any move is better than waiting for the network


@dataclass(frozen=True, slots=True)
class Clock:
    """What one player has left."""

    control: TimeControl
    main: float
    period: float
    periods: int
    stones: int

    @classmethod
    def start(cls, control: TimeControl) -> "Clock":
        """A clock at the start of a game."""
        return cls(control, control.main, control.period, control.periods, control.stones)

    def showing(self, seconds: float, count: int) -> "Clock":
        """The clock as GTP's time_left gives it.

        The count is 0 in main time, then Canadian stones or byo-yomi periods.
        """
        control, seconds = self.control, max(seconds, 0)
        fresh = Clock.start(control)
        if not count:
            return replace(fresh, main=seconds)
        if control.stones == 1:
            return replace(fresh, main=0, period=seconds, periods=min(count, control.periods))
        return replace(fresh, main=0, period=seconds, stones=min(count, control.stones))

    def after_move(self, seconds: float) -> "Clock":
        """The clock after a move, for clients that do not say what is left.

        Whether a flag fell is for them to chooser.
        """
        control = self.control
        if seconds <= self.main or not control.periods:
            return replace(self, main=min(max(self.main - seconds, 0) + control.increment, control.main_cap))
        left = self.period - (seconds - self.main)
        if left > 0 and self.stones > 1:
            return replace(self, main=0, period=left, stones=self.stones - 1)
        lost = 0 if left >= 0 else 1 + int(-left // max(control.period, 1e-3))
        return replace(Clock.start(control), main=0, periods=max(self.periods - lost, 1))

    def allowance(self, board: Board, lag: float) -> Allowance:
        """How much of the time left this move may use."""
        control, lag = self.control, lag + _OWN_LAG
        aim, deadline = self._with_overtime(board) if control.periods else self._without_overtime(board, lag)
        aim, deadline = (_less_lag(min(seconds, control.move_cap), lag) for seconds in (aim, max(aim, deadline)))
        return Allowance(aim, deadline or _GRACE)

    def _without_overtime(self, board: Board, lag: float) -> tuple[float, float]:
        control = self.control
        income = min(control.increment, self.main)
        savings = _less_lag(self.main - income, lag)
        # With an increment to live on, the savings need not last to the very end.
        share = min(savings / _moves_left(board, 0.75), savings / _moves_left(board, 1.0) + 2 * control.increment)
        lost_to_cap = min(self.main + control.increment - control.main_cap, self.main / 2)
        return max(income + share, lost_to_cap), income + savings / 2

    def _with_overtime(self, board: Board) -> tuple[float, float]:
        income = self.period / self.stones
        # Main time is best spent by the middle game, unless overtime is too short to play the rest in.
        share = min(self.main / _moves_left(board, 0.5), self.main / _moves_left(board, 1.0) + 2 * income)
        if self.main < income / 2:
            share = self.main
        spare_period = self.control.period if self.periods > 1 else 0
        return income + share, self.main + (self.period + income) / 2 + spare_period


def _moves_left(board: Board, part_of_game: float) -> float:
    """One player's moves until that part of a long game is over. Never few, since a game can always go on."""
    area = board.grid.area
    stones = (board.black | board.white).bit_count()
    return max(part_of_game * (area + 20) - stones, part_of_game**2 * (area / 6 + 30)) / 2


def _less_lag(seconds: float, lag: float) -> float:
    return max(seconds - lag, seconds / 2)
