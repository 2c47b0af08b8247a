"""What a move cost, and how sure that is."""

from math import hypot

from pyengine.go import BLACK
from pyengine.review.course import Step
from pyengine.review.estimates import Estimate
from pyengine.review.findings import MISTAKE, Loss


def judge(step: Step, before: Estimate, after: Estimate) -> Loss:
    sign = 1 if step.color is BLACK else -1
    instead, result = before["rival"] or before["own"], after["own"]
    best = instead["moves"].partition(" ")[0]
    points = max(sign * (instead["lead"] - result["lead"]), 0) if best != step.move else 0
    winrate = max(sign * (instead["winrate"] - result["winrate"]), 0) if points else 0
    error = hypot(error_of(before), error_of(after))
    return Loss(
        points=round(points, 1),
        winrate=round(winrate, 3),
        error=round(error, 1),
        visits=before["own"]["visits"] + result["visits"],
        uncertain=abs(points - MISTAKE) < error,
        best=best if points else step.move,
    )


def error_of(estimate: Estimate) -> float:
    return float((1.5 + 0.5 * estimate["unrest"]) * estimate["own"]["visits"] ** -0.25)
