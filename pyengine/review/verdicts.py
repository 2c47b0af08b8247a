"""From the positions' searches to what each move cost, and how sure that is.

The constants here and in `estimates.py` were fitted to searches ten times as long. docs/review.md says how well.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from pyengine.go import BLACK
from pyengine.review.estimates import Estimate
from pyengine.review.findings import MISTAKE, Loss
from pyengine.review.loss import amount_lost
from pyengine.review.main_line import MainLine, Ply

_MENDED_SHARE = 0.3  # of a move's seeming gain, taken off each of its two positions
_MOST_MENDED = 2.0  # points
_NEARBY = 3  # moves to each side
_LARGEST_SWING = 8.0
_TYPICAL_VISITS = 16
_LEAST_VISITS = 4  # on each side of a move, for any verdict to be certain


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Each position's lead and its error, and each move's loss."""

    leads: list[float]  # for each position, Black's; 0 until it has an estimate
    errors: list[float]  # of those
    losses: list[Loss | None]  # for each move
    drops: list[float]  # for each move, how far its player's lead fell, even if no better move is known


def judge(main_line: MainLine, estimates: Sequence[Estimate | None]) -> Verdicts:
    """Work out every move's loss from the estimates of the positions before and after it."""
    plies = main_line.plies
    leads = [estimate["lead"] if estimate else 0.0 for estimate in estimates]
    placed = main_line.terms.handicap_moves  # handicap stones are not judged
    pairs: list[tuple[Estimate | None, Estimate | None]] = [(None, None)] * placed
    pairs += [(estimates[ply.before], estimates[ply.after]) for ply in plies[placed:]]
    drops = [
        _sign(ply) * (before["lead"] - after["lead"]) if before and after else 0.0
        for ply, (before, after) in zip(plies, pairs, strict=True)
    ]
    swings = [min(abs(drop), _LARGEST_SWING) for drop in drops]
    errors = [0.0] * len(estimates)
    for index, (ply, drop) in enumerate(zip(plies, drops, strict=True)):
        # No move gains points. Where one seems to, both of its searches are off, so they are brought closer.
        mend = _sign(ply) * min(_MENDED_SHARE * max(-drop, 0), _MOST_MENDED)
        leads[ply.before] += mend
        leads[ply.after] -= mend
        nearby = swings[max(index - _NEARBY, 0) : index + _NEARBY + 1]
        for turn in (ply.before, ply.after):
            errors[turn] = _error(estimates[turn], sum(nearby) / len(nearby))
    losses = [
        _loss(ply, before, after, leads, hypot(errors[ply.before], errors[ply.after])) if before and after else None
        for ply, (before, after) in zip(plies, pairs, strict=True)
    ]
    return Verdicts(leads, errors, losses, drops)


def _sign(ply: Ply) -> int:
    return 1 if ply.color is BLACK else -1


def _error(estimate: Estimate | None, swing: float) -> float:
    """The standard error of a position's lead, in points. `swing` is how much the lead moves around it.

    It shrinks with the visits far more slowly than a sample's would: most of it is what the search has yet to discover.
    """
    if estimate is None:
        return 0
    if estimate["visits"] < _LEAST_VISITS:
        return 0.8 + 0.6 * swing + estimate["unrest"]
    return float(0.8 * (0.5 + 0.25 * swing + estimate["unrest"]) * (estimate["visits"] / _TYPICAL_VISITS) ** -0.15)


def _loss(ply: Ply, before: Estimate, after: Estimate, leads: list[float], noise: float) -> Loss:
    best = before["line"].partition(" ")[0]
    images = [best, *before["mirrors"].split()]
    with_best = leads[ply.before] + before["bestLead"] - before["lead"]
    points = round(amount_lost(ply.color, ply.move, images, with_best, leads[ply.after]), 1)
    winrate = round(amount_lost(ply.color, ply.move, images, before["bestWinrate"], after["winrate"]), 3)
    error = round(hypot(noise, 0.15 * points), 1)
    is_shallow = min(before["visits"], after["visits"]) < _LEAST_VISITS
    return Loss(
        points=points,
        winrate=winrate,
        error=error,
        visits=before["visits"] + after["visits"],
        uncertain=is_shallow or abs(points - MISTAKE) < error,
        best=best if points or winrate else ply.move,
    )
