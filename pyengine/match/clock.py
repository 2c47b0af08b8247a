"""The referee's clocks. They share no code with our engine's, so that a fault in one shows in a match."""

from dataclasses import dataclass
from math import isfinite

_FORMS = {
    "absolute": ("main",),
    "byoyomi": ("main", "period", "periods"),
    "canadian": ("main", "period", "stones"),
    "fischer": ("main", "increment"),
}
TIME_FORMS = ", ".join(f'"{kind} {" ".join(names).upper()}"' for kind, names in _FORMS.items())


class TimeControlError(ValueError):
    """A clock that cannot be read or played with."""


@dataclass(frozen=True, slots=True)
class MatchTimeControl:
    """A match's time limits, as `kata-time_settings` gives them."""

    kind: str
    main: float
    increment: float = 0
    period: float = 0
    periods: float = 1
    stones: float = 1

    @classmethod
    def parse(cls, text: str) -> "MatchTimeControl":
        """Read the arguments of `kata-time_settings`."""
        try:
            kind, *words = text.lower().replace("byo-yomi", "byoyomi").split()
            numbers = dict(zip(_FORMS[kind], map(float, words), strict=True))
        except (KeyError, ValueError):
            raise TimeControlError(f'A clock is one of {TIME_FORMS}, in seconds, not "{text}"') from None
        control = cls(kind, **numbers)
        if not all(isfinite(number) and number >= 0 for number in numbers.values()):
            raise TimeControlError(f'The numbers in the clock "{text}" must be finite, and not negative')
        if any(count < 1 or count % 1 for count in (control.periods, control.stones)):
            raise TimeControlError(f'The last number in the clock "{text}" must be a whole number from 1')
        if not numbers.get("period", control.main):
            raise TimeControlError(f'The clock "{text}" leaves no time to move')
        return control

    def __str__(self) -> str:
        return " ".join([self.kind, *(f"{getattr(self, name):.10g}" for name in _FORMS[self.kind])])

    def as_plain_gtp(self) -> str:
        """The arguments of `time_settings`, which knows whole seconds, one kind of overtime and no increment."""
        return f"{int(self.main)} {int(self.period)} {int(self.stones) if self.period else 0}"


class RefereeClock:
    """One player's clock, as the referee keeps it."""

    def __init__(self, control: MatchTimeControl) -> None:
        self._control = control
        self._main = control.main
        self._period = control.period
        self._periods = control.periods
        self._stones = control.stones

    @property
    def available(self) -> float:
        """The seconds after which the next move loses on time."""
        return self._main + self._period + (self._periods - 1) * self._control.period

    def spend(self, seconds: float) -> None:
        """Charge a move that came in time."""
        control = self._control
        overtime = seconds - self._main
        self._main = max(-overtime, 0) + control.increment
        if overtime < 0 or not control.period:
            return
        if control.kind == "byoyomi":
            self._periods = max(self._periods - overtime // control.period, 1)
        elif self._stones > 1:
            self._period, self._stones = self._period - overtime, self._stones - 1
        else:
            self._period, self._stones = control.period, control.stones

    def time_left(self, *, extended: bool) -> str:
        """The last two arguments of `time_left`. KataGo's extension has fractions, and counts byo-yomi periods."""
        seconds, count = self._main, 0.0
        if self._control.period and not self._main:
            seconds, count = self._period, self._periods if extended and self._periods > 1 else self._stones
        return f"{seconds:.3f} {int(count)}" if extended else f"{int(seconds)} {int(count)}"
