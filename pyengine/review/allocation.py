"""Where the next visits can change a verdict."""

from math import exp

from pyengine.review.findings import MISTAKE
from pyengine.review.state import ReviewState

_FIRST_SEARCH = 4
_ANY_POSITION = 0.05  # since a quiet move can hide what only a longer search finds
_KEY_MISTAKE = 0.2  # for its lines and its place among the others
_CANNOT_WAIT = 1000


def urgencies(state: ReviewState) -> list[float]:
    """What one more visit is worth, for each position."""
    verdicts, key_moves = state.verdicts, state.key_moves()
    worth = [_ANY_POSITION] * len(state.estimates)
    for index, (ply, loss) in enumerate(zip(state.main_line.plies, verdicts.losses, strict=True)):
        if loss is None:
            continue
        # If the lead fell after the best move known, a better one may yet be found.
        suspected = max(loss["points"], verdicts.drops[index] / 2)
        doubt = exp(-abs(suspected - MISTAKE) / (0.75 * loss["error"] + 0.01)) / (loss["error"] + 0.01)
        for turn in (ply.before, ply.after):
            worth[turn] += doubt
            if index in key_moves and (estimate := state.estimates[turn]):
                worth[turn] += _KEY_MISTAKE if estimate["ownership"] else _CANNOT_WAIT
    for turn, estimate in enumerate(state.estimates):
        visits = estimate["visits"] if estimate else 1
        worth[turn] *= _CANNOT_WAIT if visits < _FIRST_SEARCH else verdicts.errors[turn] / visits**0.7
    return worth


def next_visits(visits: int) -> int:
    """The visits that a position's next search goes up to."""
    return max(_FIRST_SEARCH, 2 * visits)
