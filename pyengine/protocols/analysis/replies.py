"""An analysis in the shape of KataGo's reply."""

from hashlib import blake2b

from pyengine.go import Position
from pyengine.model.batching import unpack
from pyengine.model.decoding import Evaluation
from pyengine.model.symmetry import transformed
from pyengine.protocols.analysis.fields import Message
from pyengine.protocols.analysis.query import Includes
from pyengine.search.analysis import Analysis, Candidate, Outlook, Ownership
from pyengine.search.utility import stdev_of


def describe(analysis: Analysis, position: Position, includes: Includes, sign: int) -> Message:
    """An analysis as the fields of a reply.

    `sign` turns White's values into those of the player that the reply is for.
    """
    reply: Message = {
        "moveInfos": [_move_info(each, order, includes, sign) for order, each in enumerate(analysis.candidates)],
        "rootInfo": _root_info(analysis, position, sign),
        **_ownership(analysis.ownership, includes.ownership, includes.ownership_stdev, sign),
    }
    if includes.policy:
        reply["policy"] = [_short(prior) for prior in analysis.raw.policy.tolist()]
        if analysis.human:
            reply["humanPolicy"] = [_short(prior) for prior in analysis.human.policy.tolist()]
    return reply


def _move_info(candidate: Candidate, order: int, includes: Includes, sign: int) -> Message:
    info: Message = {
        "move": candidate.move,
        "order": order,
        "visits": candidate.visits,
        "edgeVisits": candidate.edge_visits,
        "weight": _short(candidate.weight),
        "edgeWeight": _short(candidate.edge_weight),
        "playSelectionValue": _short(candidate.selection_value),
        "prior": _short(candidate.prior),
        **_outlook(candidate.outlook, sign),
        "scoreMean": _short(sign * candidate.outlook.white_lead),
        "lcb": _winrate(candidate.white_winrate_bound, sign),
        "utilityLcb": _short(sign * candidate.white_utility_bound),
        "pv": candidate.variation,
        **_ownership(candidate.ownership, includes.moves_ownership, includes.moves_ownership_stdev, sign),
    }
    if candidate.human_prior is not None:
        info["humanPrior"] = _short(candidate.human_prior)
    if candidate.mirrors:
        info["isSymmetryOf"] = candidate.mirrors
    if includes.no_result_value:
        info["noResultValue"] = _short(candidate.outlook.no_result)
    if includes.pv_visits:
        info["pvVisits"], info["pvEdgeVisits"] = candidate.variation_visits, candidate.variation_edge_visits
    return info


def _root_info(analysis: Analysis, position: Position, sign: int) -> Message:
    raw = analysis.raw
    hashes = _hashes(position)
    return {
        "currentPlayer": analysis.to_play.value,
        "visits": analysis.visits,
        "weight": _short(analysis.weight),
        **_outlook(analysis.outlook, sign),
        "rawWinrate": _winrate(raw.white_winrate, sign),
        "rawLead": _short(sign * raw.white_lead),
        "rawScoreSelfplay": _short(sign * raw.white_score),
        "rawScoreSelfplayStdev": _short(stdev_of(raw.white_score, raw.white_score_sq)),
        "rawNoResultProb": _short(raw.no_result),
        "rawStWrError": _short(raw.win_loss_error / 2),
        "rawStScoreError": _short(raw.score_error),
        "rawVarTimeLeft": _short(raw.variance_time),
        "thisHash": hashes[0],
        "symHash": min(hashes),
        **(_human_info(analysis.human, sign) if analysis.human else {}),
    }


def _human_info(human: Evaluation, sign: int) -> Message:
    return {
        "humanWinrate": _winrate(human.white_winrate, sign),
        "humanScoreMean": _short(sign * human.white_score),
        "humanScoreStdev": _short(stdev_of(human.white_score, human.white_score_sq)),
        "humanStWrError": _short(human.win_loss_error / 2),
        "humanStScoreError": _short(human.score_error),
    }


def _outlook(outlook: Outlook, sign: int) -> Message:
    return {
        "winrate": _winrate(outlook.white_winrate, sign),
        "scoreLead": _short(sign * outlook.white_lead),
        "scoreSelfplay": _short(sign * outlook.white_score),
        "scoreStdev": _short(outlook.score_stdev),
        "utility": _short(sign * outlook.white_utility),
    }


def _ownership(ownership: Ownership | None, with_mean: bool, with_stdev: bool, sign: int) -> Message:
    maps: Message = {}
    if ownership and with_mean:
        maps["ownership"] = [sign * each for each in ownership.white]
    if ownership and with_stdev:
        maps["ownershipStdev"] = ownership.stdev
    return maps


def _hashes(position: Position) -> list[str]:
    """Of the stones, the ko and the player to move: as they stand, then in each other orientation."""
    board = position.board
    planes = unpack(board.grid, [board.black, board.white, board.ko])
    views = [transformed(each, flips) for each in (planes, planes.swapaxes(1, 2)) for flips in range(4)]
    return [
        blake2b(f"{position.to_play}{view.shape}".encode() + view.tobytes(), digest_size=16).hexdigest().upper()
        for view in views
    ]


def _winrate(white_winrate: float, sign: int) -> float:
    return _short(white_winrate if sign > 0 else 1 - white_winrate)


def _short(value: float) -> float:
    return float(f"{value:.9g}")
