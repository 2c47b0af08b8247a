"""Where the next visits can change a verdict. The constants were fitted to b10c384 against b28c512's readings."""

from math import exp

from pyengine.review.findings import MISTAKE
from pyengine.review.opinion import Opinion
from pyengine.review.state import ReviewState
from pyengine.review.verdicts import LEAST_VISITS

_ANY_POSITION = 0.3  # since a quiet move can hide what only a longer search finds
_KEY_MISTAKE = 2.0  # for its lines and its place among the others
_CANNOT_WAIT = 1000


def first_look_order(state: ReviewState) -> list[int]:
    """Every position, with those around the likeliest mistakes first. Before any are known, in the game's order."""
    plies, losses, selection = state.main_line.plies, state.consensus.losses, state.selection
    suspects = {index: loss["points"] for index, loss in enumerate(losses) if loss and loss["points"] >= MISTAKE}
    moves = [lesson.costliest for lesson in (*selection.key, *selection.listed)]
    moves += sorted(suspects, key=lambda index: -suspects[index])
    turns = [turn for index in moves for turn in (plies[index].before, plies[index].after)]
    return list(dict.fromkeys([*turns, *range(len(state.main_line.positions))]))


def urgencies(state: ReviewState, opinion: Opinion) -> list[float]:
    """What one more visit by a network is worth, for each position."""
    verdicts, key_moves = opinion.verdicts, {lesson.costliest for lesson in state.selection.key}
    worth = [_ANY_POSITION] * len(opinion.estimates)
    for index, (ply, loss) in enumerate(zip(state.main_line.plies, verdicts.losses, strict=True)):
        if loss is None:
            continue
        # If the lead fell after the best move known, a better one may yet be found.
        suspected = max(loss["points"], verdicts.drops[index] / 2)
        doubt = exp(-abs(suspected - MISTAKE) / (0.75 * loss["error"] + 0.01)) / (loss["error"] + 0.01)
        for turn in (ply.before, ply.after):
            worth[turn] += doubt
            if index in key_moves and (estimate := opinion.estimates[turn]):
                worth[turn] += _KEY_MISTAKE if estimate["ownership"] else _CANNOT_WAIT
    least = 1 if opinion.is_strong else LEAST_VISITS
    for turn, estimate in enumerate(opinion.estimates):
        visits = estimate["visits"] if estimate else 1
        worth[turn] *= _CANNOT_WAIT if visits < least else verdicts.errors[turn] / visits
    return worth


def next_visits(visits: int, opinion: Opinion) -> int:
    """The visits that a position's next search goes up to."""
    return max(2 * visits, 0 if opinion.is_strong else LEAST_VISITS)
