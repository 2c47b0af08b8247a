"""What an outcome is worth to White, and how much one estimate of it weighs.

The formulas and their scales are KataGo's: searchhelpers.cpp, and `ScoreValue` in nninputs.cpp.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import floor, pi, sqrt

import numpy as np

from pyengine.go import Position, Status
from pyengine.model.decoding import Evaluation
from pyengine.search.params import SearchParams

_STATIC_SCALE = 2.0
_CELLS_PER_UNIT = 19
_SPREADS = np.linspace(-5, 5, 101)
_SPREAD_WEIGHTS = np.exp(-(_SPREADS**2) / 2) / np.exp(-(_SPREADS**2) / 2).sum()


@dataclass(slots=True)
class Values:
    """One estimate of a position, all as White sees it."""

    win_loss: float  # from -1 to 1
    no_result: float
    score: float
    score_sq: float
    lead: float
    utility: float
    weight: float
    weight_sq: float


class Utility:
    """The utility function, which the search maximises.

    Winning counts most. Points count too: a little always, and more near the score that the root expects.
    """

    def __init__(self, params: SearchParams, area: int, expected_score: float, knows_its_error: bool) -> None:
        self._params = params
        self._weighs_by_error = params.use_uncertainty and knows_its_error
        self._static_unit = _STATIC_SCALE * sqrt(area)
        self._dynamic_unit = params.dynamic_score_center_scale * sqrt(area)
        pull_to_zero = expected_score * params.dynamic_score_center_zero_weight
        self._centre = expected_score - max(-self._dynamic_unit, min(pull_to_zero, self._dynamic_unit))

    def of_score(self, mean: float, mean_sq: float) -> float:
        """The utility of a score with this mean and mean square."""
        params, stdev = self._params, stdev_of(mean, mean_sq)
        static = _expected_squash(mean / self._static_unit, stdev / self._static_unit)
        dynamic = _expected_squash((mean - self._centre) / self._dynamic_unit, stdev / self._dynamic_unit)
        return params.static_score_utility_factor * static + params.dynamic_score_utility_factor * dynamic

    def of_extra_points(self, points: float, mean: float, mean_sq: float) -> float:
        """What some more points would add to the utility of a score."""
        shifted = mean + points
        return self.of_score(shifted, mean_sq - mean * mean + shifted * shifted) - self.of_score(mean, mean_sq)

    def of_outcome(self, win_loss: float, no_result: float, score: float, score_sq: float) -> float:
        """The whole utility: that of the result, and that of the score."""
        params = self._params
        result = win_loss * params.win_loss_utility_factor + no_result * params.no_result_utility_for_white
        return result + self.of_score(score, score_sq)

    def values_of(self, evaluation: Evaluation) -> Values:
        """A node's own values, from the network's evaluation."""
        win_loss, no_result = evaluation.white_win - evaluation.white_loss, evaluation.no_result
        score, score_sq = evaluation.white_score, evaluation.white_score_sq
        utility = self.of_outcome(win_loss, no_result, score, score_sq)
        if not self._weighs_by_error:
            return Values(win_loss, no_result, score, score_sq, evaluation.white_lead, utility, 1.0, 1.0)
        weight = self._weight_of(evaluation)
        return Values(win_loss, no_result, score, score_sq, evaluation.white_lead, utility, weight, weight * weight)

    def values_of_finished(self, position: Position) -> Values:
        """A node's own values, from the result of a finished game."""
        if position.status is Status.NO_RESULT:
            win_loss, no_result, score, score_sq = 0.0, 1.0, 0.0, 0.0
        else:
            draw_wins, margin = self._params.draw_equivalent_wins_for_white, position.white_score()
            win_loss, no_result = 1.0 if margin > 0 else -1.0 if margin < 0 else 2 * draw_wins - 1, 0.0
            score, score_sq = margin, margin * margin
            if margin % 1 == 0:  # counts as half a point more or less, in the proportion that draws count as wins
                score += draw_wins - 0.5
                score_sq = draw_wins * (margin + 0.5) ** 2 + (1 - draw_wins) * (margin - 0.5) ** 2
        utility = self.of_outcome(win_loss, no_result, score, score_sq)
        weight = self._params.uncertainty_max_weight if self._weighs_by_error else 1.0
        return Values(win_loss, no_result, score, score_sq, score, utility, weight, weight * weight)

    def _weight_of(self, evaluation: Evaluation) -> float:
        """The surer the network is that a search would not change its mind, the more its estimate weighs."""
        params, score = self._params, evaluation.white_score
        per_point = params.static_score_utility_factor * _squash_slope(score, self._static_unit)
        per_point += params.dynamic_score_utility_factor * _squash_slope(score - self._centre, self._dynamic_unit)
        error = params.win_loss_utility_factor * evaluation.win_loss_error + per_point * evaluation.score_error
        doubt: float = error**params.uncertainty_exponent / params.uncertainty_coeff
        return 1 / (doubt + 1 / params.uncertainty_max_weight)


def stdev_of(mean: float, mean_sq: float) -> float:
    """The standard deviation, from a mean and a mean square."""
    variance = mean_sq - mean * mean
    return sqrt(variance) if variance > 0 else 0.0


def _squash_slope(points: float, unit: float) -> float:
    return 2 / pi * unit / (unit * unit + points * points)


def _expected_squash(mean: float, stdev: float) -> float:
    """The mean of 2/pi * atan(x) for a normal x. It has no closed form, so interpolate between cells' corners."""
    x, y = mean * _CELLS_PER_UNIT + 0.5, stdev * _CELLS_PER_UNIT
    column, row = floor(x), floor(y)
    origin, along_x, along_y, twist = _cell(column, row)
    x -= column
    return origin + along_x * x + (along_y + twist * x) * (y - row)


@lru_cache(maxsize=16384)
def _cell(column: int, row: int) -> tuple[float, float, float, float]:
    means = np.array([-0.5, 0.5, -0.5, 0.5])[:, None] + column
    stdevs = np.array([0, 0, 1, 1])[:, None] + row
    squashed = 2 / pi * np.arctan((means + stdevs * _SPREADS) / _CELLS_PER_UNIT)
    origin, right, up, far = (squashed * _SPREAD_WEIGHTS).sum(axis=1).tolist()
    return origin, right - origin, up - origin, far - up - right + origin
