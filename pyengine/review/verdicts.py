"""From the positions' searches to what each move cost, and how sure that is.

The constants here and in `estimates.py` were fitted to searches ten times as long. docs/review.md says how well.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from pyengine.go import BLACK
from pyengine.review.course import Course, Step
from pyengine.review.estimates import Estimate
from pyengine.review.findings import MISTAKE, Loss
from pyengine.review.loss import amount_lost

_MENDED_SHARE = 0.3
_MOST_MENDED = 2.0  # points
_NEARBY = 3  # moves to each side
_LARGEST_SWING = 8.0
_TYPICAL_VISITS = 16
_LEAST_VISITS = 4  # on each side of a move, for any verdict to be certain


@dataclass(frozen=True, slots=True)
class Verdicts:
    leads: list[float]  # for each spot, Black's; 0 until it has an estimate
    errors: list[float]  # of those
    losses: list[Loss | None]  # for each step
    drops: list[float]  # for each step, how far its player's lead fell, even if no better move is known


def judge(course: Course, estimates: Sequence[Estimate | None]) -> Verdicts:
    steps = course.steps
    leads = [estimate["lead"] if estimate else 0.0 for estimate in estimates]
    placed = course.terms.handicap_moves  # handicap stones are not judged
    pairs: list[tuple[Estimate | None, Estimate | None]] = [(None, None)] * placed
    pairs += [(estimates[step.before], estimates[step.after]) for step in steps[placed:]]
    drops = [
        _sign(step) * (before["lead"] - after["lead"]) if before and after else 0.0
        for step, (before, after) in zip(steps, pairs, strict=True)
    ]
    swings = [min(abs(drop), _LARGEST_SWING) for drop in drops]
    errors = [0.0] * len(estimates)
    for index, (step, drop) in enumerate(zip(steps, drops, strict=True)):
        # No move gains points. Where one seems to, both of its searches are off, so they are brought closer.
        mend = _sign(step) * min(_MENDED_SHARE * max(-drop, 0), _MOST_MENDED)
        leads[step.before] += mend
        leads[step.after] -= mend
        nearby = swings[max(index - _NEARBY, 0) : index + _NEARBY + 1]
        for spot in (step.before, step.after):
            errors[spot] = _error(estimates[spot], sum(nearby) / len(nearby))
    losses = [
        _loss(step, before, after, leads, hypot(errors[step.before], errors[step.after])) if before and after else None
        for step, (before, after) in zip(steps, pairs, strict=True)
    ]
    return Verdicts(leads, errors, losses, drops)


def _sign(step: Step) -> int:
    return 1 if step.color is BLACK else -1


def _error(estimate: Estimate | None, swing: float) -> float:
    """It shrinks far more slowly than a sample's would: most of it is what the search has yet to discover."""
    if estimate is None:
        return 0
    if estimate["visits"] < _LEAST_VISITS:
        return 0.8 + 0.6 * swing + estimate["unrest"]
    return float(0.8 * (0.5 + 0.25 * swing + estimate["unrest"]) * (estimate["visits"] / _TYPICAL_VISITS) ** -0.15)


def _loss(step: Step, before: Estimate, after: Estimate, leads: list[float], noise: float) -> Loss:
    best = before["line"].partition(" ")[0]
    images = [best, *before["mirrors"].split()]
    with_best = leads[step.before] + before["bestLead"] - before["lead"]
    points = round(amount_lost(step.color, step.move, images, with_best, leads[step.after]), 1)
    winrate = round(amount_lost(step.color, step.move, images, before["bestWinrate"], after["winrate"]), 3)
    error = round(hypot(noise, 0.15 * points), 1)
    is_shallow = min(before["visits"], after["visits"]) < _LEAST_VISITS
    return Loss(
        points=points,
        winrate=winrate,
        error=error,
        visits=before["visits"] + after["visits"],
        uncertain=is_shallow or abs(points - MISTAKE) < error,
        best=best if points or winrate else step.move,
    )
