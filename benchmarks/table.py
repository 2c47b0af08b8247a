"""The table's rows: what was measured, against what, and whether that meets its target."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

HEADING = "| What | Ours | Against | Result (range) | Target | |\n|---|---|---|---|---|---|"


@dataclass(frozen=True, slots=True)
class Target:
    bound: float
    is_upper: bool
    unit: str = "x"

    def is_met_by(self, value: float) -> bool:
        return value <= self.bound if self.is_upper else value >= self.bound

    def __str__(self) -> str:
        return f"{'at most' if self.is_upper else 'at least'} {self.bound:g}{self.unit}"


def at_least(bound: float, unit: str = "x") -> Target:
    return Target(bound, False, unit)


def at_most(bound: float, unit: str = "x") -> Target:
    return Target(bound, True, unit)


@dataclass(frozen=True, slots=True)
class Row:
    what: str
    ours: str
    against: str
    result: str
    target: Target
    verdict: str

    def __str__(self) -> str:
        return f"| {self.what} | {self.ours} | {self.against} | {self.result} | {self.target} | {self.verdict} |"


def ratio(what: str, ours: Sequence[float], peer: str, theirs: Sequence[float], target: Target) -> Row:
    """Each repeat gives a ratio of its own, so that a change in the machine's speed between repeats cancels out."""
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    return _row(what, _figure(median(ours)), f"{peer}: {_figure(median(theirs))}", ratios, target)


def amount(what: str, values: Sequence[float], target: Target) -> Row:
    """A figure with no peer, in the target's unit."""
    return _row(what, "", "", values, target)


def not_measured(what: str, reason: str, target: Target) -> Row:
    return Row(what, "", "", reason, target, "not measured")


def _row(what: str, ours: str, against: str, values: Sequence[float], target: Target) -> Row:
    spread = f" ({_figure(min(values))} to {_figure(max(values))})" if len(values) > 1 else ""
    verdict = "met" if target.is_met_by(median(values)) else "**missed**"
    return Row(what, ours, against, f"{_figure(median(values))}{target.unit}{spread}", target, verdict)


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 or not value else 1 if value >= 10 else 2}f}"
