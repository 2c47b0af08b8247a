"""Where the next visits can change a verdict."""

from collections.abc import Collection, Sequence
from math import exp

from pyengine.review.course import Course
from pyengine.review.estimates import Estimate
from pyengine.review.findings import MISTAKE, Loss
from pyengine.review.verdicts import error_of


def urgencies(
    course: Course, estimates: Sequence[Estimate | None], losses: Sequence[Loss | None], key_moves: Collection[int]
) -> list[float]:
    """For each spot, what one more visit is worth."""
    worth = [1e-3] * len(estimates)
    for index, (step, loss) in enumerate(zip(course.steps, losses, strict=True)):
        if loss:
            doubt = exp(-abs(loss["points"] - MISTAKE) / (loss["error"] + 0.1)) + 0.5 * (index in key_moves)
            worth[step.before] += doubt
            worth[step.after] += doubt
    return [
        each * error_of(estimate) / estimate["own"]["visits"] if estimate else 0
        for each, estimate in zip(worth, estimates, strict=True)
    ]


def next_visits(visits: int) -> int:
    return max(4, 2 * visits)
