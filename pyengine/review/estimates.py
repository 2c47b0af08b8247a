"""What is kept of a position's search. Leads and win rates are Black's."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from pyengine.go import BLACK
from pyengine.search.analysis import Analysis, Candidate, Ownership
from pyengine.search.report import Detail

DETAIL = Detail(variation_length=9, ownership=True, candidate_ownership=True, max_candidates=2)
"""What `estimate_from` needs in a report."""

_OWNERSHIP_STEPS = 20  # to each side of "P", so that a map is a character for each point
_NOBODY = ord("P")


class Line(TypedDict):
    lead: float
    winrate: float
    visits: int
    moves: str  # with spaces between them
    ownership: str  # empty where it has not been kept


class Estimate(TypedDict):
    own: Line  # the position, with the best play from it
    rival: Line | None  # the best of the moves that were searched, besides the one played
    unrest: float  # in points: how far searching has moved the lead, or is expected to


def estimate_from(analysis: Analysis, played: str | None, earlier: Estimate | None) -> Estimate:
    outlook, candidates = analysis.outlook, [each for each in analysis.candidates if each.edge_visits]
    own = Line(
        lead=round(outlook.lead_for(BLACK), 2),
        winrate=round(outlook.winrate_for(BLACK), 4),
        visits=analysis.visits,
        moves=" ".join(candidates[0].variation) if candidates else analysis.best_move,
        ownership=_packed(analysis.ownership),
    )
    rival = next((_line_of(each) for each in candidates if played not in (None, each.move)), None)
    return Estimate(own=own, rival=rival, unrest=round(abs(outlook.white_lead - analysis.raw.white_lead), 2))


def without_ownership(estimate: Estimate) -> Estimate:
    own, rival = estimate["own"], estimate["rival"]
    return {**estimate, "own": {**own, "ownership": ""}, "rival": {**rival, "ownership": ""} if rival else None}


def black_ownership(packed: str) -> NDArray[np.float64]:
    return (np.frombuffer(packed.encode(), np.uint8).astype(np.float64) - _NOBODY) / _OWNERSHIP_STEPS


def _line_of(candidate: Candidate) -> Line:
    return Line(
        lead=round(candidate.outlook.lead_for(BLACK), 2),
        winrate=round(candidate.outlook.winrate_for(BLACK), 4),
        visits=candidate.visits,
        moves=" ".join(candidate.variation),
        ownership=_packed(candidate.ownership),
    )


def _packed(ownership: Ownership | None) -> str:
    if ownership is None:
        return ""
    codes = _NOBODY - np.rint(np.array(ownership.white) * _OWNERSHIP_STEPS)
    return bytes(codes.astype(np.uint8)).decode()
