"""A move's loss: the lead with the best move, less the lead after the move played."""

from collections.abc import Collection, Mapping
from typing import Any

from pyengine.go import BLACK, Color

_LUCK_VISITS = 6  # a move that leads after so few visits owes half of its advantage to luck

Json = Mapping[str, Any]


def value_with_best(of_position: float, of_best_move: float, visits: int) -> float:
    """A lead or win rate with the best move. The position's own is an average, with worse moves in it."""
    return of_position + visits / (visits + _LUCK_VISITS) * (of_best_move - of_position)


def amount_lost(mover: Color, move: str, best: Collection[str], with_best: float, with_move: float) -> float:
    """How much lower a move leaves its player's lead or win rate than the best move would. The values are Black's.

    `best` is the best move and its mirror images. They lose nothing, whatever two searches make of the score: that
    difference is only noise.
    """
    if move in best:
        return 0.0
    return max(0.0, with_best - with_move if mover is BLACK else with_move - with_best)


def loss_between(before: Json, move: str, after: Json) -> Json:
    """A move's loss by the analysis protocol's replies for the positions around it, which give Black's leads."""
    root, best = before["rootInfo"], min(before["moveInfos"], key=lambda info: info["order"])
    searched = best.get("isSymmetryOf", best["move"])
    images = [info["move"] for info in before["moveInfos"] if info.get("isSymmetryOf", info["move"]) == searched]
    with_best = value_with_best(root["scoreLead"], best["scoreLead"], best["edgeVisits"])
    points = amount_lost(Color(root["currentPlayer"]), move, images, with_best, after["rootInfo"]["scoreLead"])
    return {
        "points": round(points, 1),
        "visits": root["visits"] + after["rootInfo"]["visits"],
        "best": move if move in images else best["move"],
    }
