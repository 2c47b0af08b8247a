"""The network's raw outputs to probabilities and points.

The scales and the differences between versions are those of KataGo's nneval.cpp.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log1p, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyengine.go import PASS, WHITE, Grid, Ko, Position, Scoring
from pyengine.model.batching import unpack
from pyengine.model.header import NetHeader
from pyengine.model.symmetry import images
from pyengine.model.tensors import Floats, Outputs

ILLEGAL = -1.0
"""The policy of an illegal move."""

UNKNOWN = -1.0
"""What version 8 gives for the estimates that came with version 9."""

_MAX_PASS_ODDS = 19
_OWNERSHIP_STEPS = 127

Policy = NDArray[np.floating]
"""One probability for each point, then the pass's."""


@dataclass(frozen=True, slots=True)
class OutputOptions:
    """How a search wants the network's outputs read."""

    policy_optimism: float = 0.0  # 1 favours the moves that do well when a player is luckier than expected
    policy_temperature: float = 1.0
    caps_pass: bool = False  # leave 5% to the other moves, so that a search always looks at one
    # Below the root, priors need only half precision, and ownership, which is averaged, a byte. A tree holds thousands.
    is_compact: bool = False


@dataclass(slots=True)
class Evaluation:
    """What the network says of one position: its policy, and its values as White sees them."""

    white_win: float
    white_loss: float
    no_result: float
    white_score: float  # the mean final margin in self-play, where players take risks
    white_score_sq: float
    white_lead: float  # the komi that would make the game even
    variance_time: float
    win_loss_error: float  # how far the network expects a search to move its estimates
    score_error: float
    policy: Policy
    kept_ownership: Floats | NDArray[np.int8] | None

    @property
    def white_ownership(self) -> NDArray[np.floating] | None:
        """For each point, from -1, Black's, to 1."""
        kept = self.kept_ownership
        return None if kept is None else kept / np.float32(_OWNERSHIP_STEPS if kept.itemsize == 1 else 1)

    @property
    def white_winrate(self) -> float:
        return (1 + self.white_win - self.white_loss) / 2


@dataclass(slots=True)
class Row:
    """What is needed to read one row of a batch."""

    position: Position
    symmetry: int
    options: OutputOptions
    wants_ownership: bool


def decode(header: NetHeader, grid: Grid, outputs: Outputs, rows: Sequence[Row]) -> list[Evaluation]:
    """Turn a batch's raw outputs into an evaluation for each row."""
    places = images(grid)[[row.symmetry for row in rows]]
    places[:, PASS] = grid.area
    policies = _policies(grid, outputs.policy, rows, places)
    signs = [1 if row.position.to_play is WHITE else -1 for row in rows]
    if any(row.wants_ownership for row in rows):
        ownership = np.tanh(_gathered(outputs.ownership, places[:, :PASS]) * np.array(signs, np.float32)[:, None])
        in_steps = np.rint(ownership * _OWNERSHIP_STEPS).astype(np.int8)
    evaluations, scales, values, scores = [], header.scales, outputs.value.tolist(), outputs.score.tolist()
    for index, row in enumerate(rows):
        sign, score = signs[index], scores[index]
        win, loss, no_result = _outcomes(row.position, values[index])
        decided = 1 - no_result
        mean, stdev = score[0] * scales.score_mean, _softplus(score[1]) * scales.score_stdev
        variance_time, win_loss_error, score_error = _uncertainties(header, score)
        is_compact = row.options.is_compact
        evaluation = Evaluation(
            win if sign > 0 else loss,
            loss if sign > 0 else win,
            no_result,
            sign * mean * decided,
            (mean * mean + stdev * stdev) * decided,
            sign * score[2] * scales.lead * decided,
            variance_time,
            win_loss_error,
            score_error,
            policies[index].astype(np.float16 if is_compact else np.float32),  # a view would keep its batch alive
            (in_steps if is_compact else ownership)[index].copy() if row.wants_ownership else None,
        )
        evaluations.append(evaluation)
    return evaluations


def likeliest(policy: Policy) -> int:
    """The index of a policy's largest entry.

    Positive floats are in the order of their bits, and integers compare faster.
    """
    return int(policy.view(np.int16 if policy.itemsize == 2 else np.int32).argmax())


def average(evaluations: Sequence[Evaluation]) -> Evaluation:
    """The mean of evaluations of one position, all with ownership."""
    columns = ([getattr(each, field) for each in evaluations] for field in Evaluation.__slots__)
    means: list[Any] = [sum(column) / len(column) for column in columns]
    return Evaluation(*means)


def _gathered(outputs: Floats, places: NDArray[np.intp]) -> Floats:
    """Each row's entries at that row's places."""
    return outputs.take(places + np.arange(0, outputs.size, outputs.shape[1])[:, None], mode="clip")


def _policies(grid: Grid, heads: Floats, rows: Sequence[Row], places: NDArray[np.intp]) -> Floats:
    settings = [(row.options.policy_optimism, row.options.policy_temperature, row.options.caps_pass) for row in rows]
    optimism, temperature, caps_pass = np.array(settings, np.float32).T[:, :, None]
    logits = heads[:, 0]
    if heads.shape[1] > 1:
        logits = logits + (heads[:, 1] - logits) * optimism
    odds = _gathered(logits, places)
    if (temperature != 1).any():
        odds /= temperature

    illegal = np.zeros(odds.shape, bool)
    forbidden = unpack(grid, [grid.on_board ^ row.position.legal_points() for row in rows])
    illegal[:, :PASS] = forbidden.reshape(len(rows), -1).view(bool)
    np.putmask(odds, illegal, -np.inf)
    odds -= odds.max(axis=1, keepdims=True)
    np.exp(odds, out=odds)
    passing, playing = odds[:, PASS:], odds[:, :PASS].sum(axis=1, keepdims=True)
    np.copyto(passing, np.maximum(np.minimum(passing, playing * _MAX_PASS_ODDS), 1e-20), where=caps_pass > 0)
    odds /= playing + passing
    np.putmask(odds, illegal, ILLEGAL)
    return odds


def _outcomes(position: Position, logits: list[float]) -> tuple[float, float, float]:
    rules, largest = position.rules, max(logits)
    can_be_void = rules.ko is Ko.SIMPLE or rules.scoring is Scoring.TERRITORY
    if not can_be_void:
        largest = max(logits[:2])
    win, loss = exp(logits[0] - largest), exp(logits[1] - largest)
    void = exp(logits[2] - largest) if can_be_void else 0.0
    total = win + loss + void
    return win / total, loss / total, void / total


def _uncertainties(header: NetHeader, score: list[float]) -> tuple[float, float, float]:
    if header.version < 9:
        return UNKNOWN, UNKNOWN, UNKNOWN
    scales = header.scales
    variance_time = _softplus(score[3]) * scales.variance_time
    if header.version == 9:
        return variance_time, _softplus(score[4]), _softplus(score[5]) * 10
    value_variance, score_variance = (
        _softplus(raw / 2) ** 2 if header.version >= 14 else _softplus(raw) for raw in score[4:6]
    )
    return (
        variance_time,
        sqrt(value_variance * scales.shortterm_value_error),
        sqrt(score_variance * scales.shortterm_score_error),
    )


def _softplus(x: float) -> float:
    return x if x > 40 else log1p(exp(x))
