"""Where the next visits can change a verdict."""

from math import exp

from pyengine.review.findings import MISTAKE
from pyengine.review.ledger import Ledger

_FIRST_SEARCH = 4
_ANY_POSITION = 0.05  # since a quiet move can hide what only a longer search finds
_KEY_MISTAKE = 0.2  # for its lines and its place among the others
_CANNOT_WAIT = 1000


def urgencies(ledger: Ledger) -> list[float]:
    """For each spot, what one more visit is worth."""
    verdicts, key_moves = ledger.verdicts, ledger.key_moves()
    worth = [_ANY_POSITION] * len(ledger.estimates)
    for index, (step, loss) in enumerate(zip(ledger.course.steps, verdicts.losses, strict=True)):
        if loss is None:
            continue
        # If the lead fell after the best move known, a better one may yet be found.
        suspected = max(loss["points"], verdicts.drops[index] / 2)
        doubt = exp(-abs(suspected - MISTAKE) / (0.75 * loss["error"] + 0.01)) / (loss["error"] + 0.01)
        for spot in (step.before, step.after):
            worth[spot] += doubt
            if index in key_moves and (estimate := ledger.estimates[spot]):
                worth[spot] += _KEY_MISTAKE if estimate["ownership"] else _CANNOT_WAIT
    for spot, estimate in enumerate(ledger.estimates):
        visits = estimate["visits"] if estimate else 1
        worth[spot] *= _CANNOT_WAIT if visits < _FIRST_SEARCH else verdicts.errors[spot] / visits**0.7
    return worth


def next_visits(visits: int) -> int:
    return max(_FIRST_SEARCH, 2 * visits)
