"""Several networks' opinions as one account of a game, in which the strongest that has looked has the word."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np
from numpy.typing import NDArray

from pyengine.review.findings import Loss, ReviewedTurn
from pyengine.review.opinion import Opinion

_SUREST = 0.999  # win rates are joined as log odds, which have to be finite


@dataclass(frozen=True, slots=True)
class Consensus:
    """Each position's standing and each move's loss, with the opinion that the loss is from."""

    turns: list[ReviewedTurn | None]
    losses: list[Loss | None]
    judges: list[Opinion]


def consensus_of(opinions: Sequence[Opinion]) -> Consensus:
    """Join opinions, which come with the weakest first."""
    moves = range(len(opinions[0].verdicts.losses))
    judges = [next((each for each in opinions[::-1] if each.verdicts.losses[index]), opinions[0]) for index in moves]
    turns = _turns_of(opinions[0])
    for opinion in opinions[1:]:
        turns = _overlay(turns, _turns_of(opinion))
    return Consensus(turns, [judge.verdicts.losses[index] for index, judge in enumerate(judges)], judges)


def _turns_of(opinion: Opinion) -> list[ReviewedTurn | None]:
    return [
        ReviewedTurn(
            blackLead=round(lead, 1) or 0.0, blackWinrate=each["winrate"], visits=each["visits"], model=opinion.model
        )
        if each
        else None
        for each, lead in zip(opinion.estimates, opinion.verdicts.leads, strict=True)
    ]


def _overlay(weaker: list[ReviewedTurn | None], stronger: list[ReviewedTurn | None]) -> list[ReviewedTurn | None]:
    """The stronger turns where there are any, and elsewhere the weaker, shifted to meet them.

    Networks can differ by many points over a position, which would show as a step in the graph where no move lost
    anything. So the difference is spread evenly between the positions that both have seen.
    """
    shared = {number: (old, new) for number, (old, new) in enumerate(zip(weaker, stronger, strict=True)) if old and new}
    if not shared:
        return [new or old for old, new in zip(weaker, stronger, strict=True)]
    gaps = np.array([_scales(new) - _scales(old) for old, new in shared.values()])
    shifts = np.transpose([np.interp(range(len(weaker)), list(shared), column) for column in gaps.T])
    return [new or (old and _shifted(old, shift)) for old, new, shift in zip(weaker, stronger, shifts, strict=True)]


def _scales(turn: ReviewedTurn) -> NDArray[np.float64]:
    winrate = min(max(turn["blackWinrate"], 1 - _SUREST), _SUREST)
    return np.array([turn["blackLead"], np.log(winrate / (1 - winrate))])


def _shifted(turn: ReviewedTurn, shift: NDArray[np.float64]) -> ReviewedTurn:
    lead, log_odds = (_scales(turn) + shift).tolist()
    return {**turn, "blackLead": round(lead, 1) or 0.0, "blackWinrate": round(1 / (1 + exp(-log_odds)), 3)}
