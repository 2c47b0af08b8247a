"""What is kept of a position's search."""

from math import sqrt
from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from pyengine.go import BLACK
from pyengine.model.decoding import UNKNOWN
from pyengine.review.loss import value_with_best
from pyengine.search.analysis import Candidate
from pyengine.search.driver import Search
from pyengine.search.report import Detail

_EVERY_MOVE = Detail(variation_length=0)
_BEST_MOVE = Detail(variation_length=9, ownership=True, candidate_ownership=True, max_candidates=1)
_MOST_UNREST = 8.0
_MOST_OWN_ERROR = 12.0
_OWNERSHIP_STEPS = 20  # to each side of "P", so that a map is a character for each point
_NOBODY = ord("P")


class Estimate(TypedDict):
    """The result of one position's search, as it is stored. Leads and win rates are Black's."""

    visits: int
    lead: float
    winrate: float
    bestLead: float  # with the best move
    bestWinrate: float
    line: str  # the best play, with spaces between the moves
    mirrors: str  # the moves that are the best one's mirror images
    unrest: float  # in points: the part of the lead's likely error that the search itself shows
    ownError: NotRequired[float]  # in points: the network's own estimate of its error, where it gives one
    prior: NotRequired[float]  # of the best move: how plain it is to the network
    ownership: str  # after the best move. Empty where it has not been kept.


def estimate_from(search: Search) -> Estimate:
    """Sum a search up."""
    analysis, detailed = search.report(_EVERY_MOVE), search.report(_BEST_MOVE)
    lead, winrate = analysis.outlook.lead_for(BLACK), analysis.outlook.winrate_for(BLACK)
    tried = [each for each in analysis.candidates if each.edge_visits and not each.mirrors]
    best = detailed.candidates[0] if tried else None
    hope, hope_visits = (best.outlook, best.edge_visits) if best else (analysis.outlook, 0)

    squares = sum(each.edge_visits * (each.outlook.lead_for(BLACK) - lead) ** 2 for each in tried)
    spread = sqrt(squares / max(analysis.visits - 1, 1))
    surprise = abs(analysis.outlook.white_lead - analysis.raw.white_lead)
    unrest = 0.25 * min(spread, _MOST_UNREST) + 0.12 * min(surprise, _MOST_UNREST)

    ownership = (best or detailed).ownership
    assert ownership
    codes = _NOBODY - np.rint(np.array(ownership.white) * _OWNERSHIP_STEPS)
    grid = search.position.board.grid
    searched = best and (best.mirrors or best.move)
    estimate = Estimate(
        visits=analysis.visits,
        lead=round(lead, 2),
        winrate=round(winrate, 3),
        bestLead=round(value_with_best(lead, hope.lead_for(BLACK), hope_visits), 2),
        bestWinrate=round(value_with_best(winrate, hope.winrate_for(BLACK), hope_visits), 3),
        line=" ".join(_line_of(search, best)) if best else analysis.best_move,
        mirrors=" ".join(each.move for each in analysis.candidates if best and each.mirrors == searched),
        unrest=round(unrest, 2),
        prior=round(max(analysis.raw.policy.item(grid.parse(analysis.best_move)), 0), 2),
        ownership=bytes(codes.astype(np.uint8)).decode(),
    )
    if analysis.raw.score_error != UNKNOWN:
        estimate["ownError"] = round(min(analysis.raw.score_error, _MOST_OWN_ERROR), 2)
    return estimate


def _line_of(search: Search, best: Candidate) -> list[str]:
    """The best move's variation and, since a short search's is short, the network's choice at its end."""
    grid, node = search.position.board.grid, search.tree.root
    if best.mirrors or len(best.variation) > _BEST_MOVE.variation_length:
        return best.variation
    for move in map(grid.parse, best.variation):
        node = next(edge.child for edge in node.edges if edge.move == move)
    if node.evaluation is None or node.is_terminal or node.edges:
        return best.variation
    return [*best.variation, grid.vertices[int(node.evaluation.policy.argmax())]]


def black_ownership(packed: str) -> NDArray[np.float64]:
    """Unpack an estimate's map of ownership: for each point, from -1, White's, to 1."""
    return (np.frombuffer(packed.encode(), np.uint8).astype(np.float64) - _NOBODY) / _OWNERSHIP_STEPS
