"""Finished games, and what they say of the first engine's strength."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from math import inf, log10, sqrt
from statistics import NormalDist

from pyengine.go import BLACK, WHITE, Color
from pyengine.match.referee import Ending

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of one finished game."""

    number: int
    result: str  # as SGF writes it
    ending: Ending

    @property
    def points(self) -> float | None:
        """The first engine's points. None for a game without a result."""
        if self.result == "Void":
            return None
        return 0.5 if self.result == "0" else float(self.result.startswith(first_engine_color(self.number)))


def first_engine_color(number: int) -> Color:
    """The first engine's colour in a game. The engines take turns."""
    return BLACK if number % 2 else WHITE


def elo(share: float) -> float:
    """The difference in rating at which the first player expects this share of the points."""
    if not 0 < share < 1:
        return inf if share > 0 else -inf
    return 400 * log10(share / (1 - share))


def share_interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which still says something when one side has won every game."""
    middle = (points + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * sqrt(points * (games - points) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return middle - reach if points else 0, middle + reach if points < games else 1


def tally(outcomes: Collection[Outcome]) -> str:
    """The score so far, in a few words."""
    counts = Counter(outcome.points for outcome in outcomes)
    void = f", {counts[None]} without result" if counts[None] else ""
    return f"{counts[1]} won, {counts[0]} lost, {counts[0.5]} drawn{void}"


def summary(outcomes: Collection[Outcome]) -> str:
    """The final score, with the Elo difference and its interval."""
    lines = [f"First engine: {tally(outcomes)}"]
    for color in Color:
        own = [outcome for outcome in outcomes if first_engine_color(outcome.number) is color]
        lines.append(f"  as {color.name.title()}: {tally(own)}")
    endings = Counter(outcome.ending for outcome in outcomes)
    lines.append(f"Ended by: {', '.join(f'{each} {endings[each]}' for each in Ending if endings[each]) or 'nothing'}")
    if points := [outcome.points for outcome in outcomes if outcome.points is not None]:
        share, (low, high) = sum(points) / len(points), share_interval(sum(points), len(points))
        lines.append(f"Score: {share:.1%} (95% interval {low:.1%} to {high:.1%})")
        lines.append(f"Elo: {elo(share):+.0f} (95% interval {elo(low):+.0f} to {elo(high):+.0f})")
    else:
        lines.append("Elo: unknown, as no game has a result")
    return "\n".join(lines)
