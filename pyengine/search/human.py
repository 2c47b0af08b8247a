"""What a human-style network adds to a search: visits that follow its policy, and moves drawn from it."""

import random
from math import exp, sqrt

from pyengine.go import PASS, Point
from pyengine.search.node import Node
from pyengine.search.params import SearchParams


def wanted_below_root(params: SearchParams) -> bool:
    """Whether the human policy is needed at nodes other than the root."""
    return any(_chances(params, is_root=False, is_own_turn=own) != (0, 0) for own in (True, False))


def is_consulted(params: SearchParams) -> bool:
    """Whether these settings use a human-style network at all."""
    at_root = _chances(params, is_root=True, is_own_turn=True)
    return bool(params.human_sl_chosen_move_prop or any(at_root) or wanted_below_root(params))


def follows_human(params: SearchParams, rng: random.Random, *, is_root: bool, is_own_turn: bool) -> bool | None:
    """Draw whether a visit follows the human policy.

    None for a usual visit. Otherwise, whether a visit that follows the human policy counts for the nodes above.
    """
    weightless, weightful = _chances(params, is_root=is_root, is_own_turn=is_own_turn)
    if not weightless + weightful or (roll := rng.random()) >= weightless + weightful:
        return None
    return roll >= weightless


def exploration_scale(total_weight: float, params: SearchParams) -> float:
    """PUCT's scale for a visit that follows the human policy.

    The permanent part keeps visits in proportion to the human policy however long the search goes on.
    """
    constant = params.human_sl_cpuct_exploration + params.human_sl_cpuct_permanent * sqrt(total_weight)
    return constant * sqrt(total_weight + 0.01)


def blend(
    weights: dict[Point, float], root: Node, priors: dict[Point, float], params: SearchParams
) -> dict[Point, float]:
    """Move the search's `weights` towards the human `priors`, themselves cut down for moves that it found bad."""
    utilities = {edge.move: root.sign * edge.child.utility for edge in root.edges if edge.child.visits}
    unsearched = sum(utilities.values()) / max(len(utilities), 1)
    best, lenience = max(utilities.values(), default=0), params.human_sl_chosen_move_pikl_lambda + 1e-30
    odds = {
        move: prior * exp(min(utilities.get(move, unsearched) - best, 0) / lenience) for move, prior in priors.items()
    }

    # Human-style networks are poor judges of when a game is over, so that may be left to the search.
    kept = {PASS: weights.get(PASS, 0)} if params.human_sl_chosen_move_ignore_pass else {}
    total_odds = sum(each for move, each in odds.items() if move not in kept)
    if total_odds <= 0:
        return weights
    scale = (sum(weights.values()) - sum(kept.values())) / total_odds
    human = {move: each * scale for move, each in odds.items()} | kept
    share = params.human_sl_chosen_move_prop
    return {move: (1 - share) * weights.get(move, 0) + share * human.get(move, 0) for move in weights | human}


def _chances(params: SearchParams, *, is_root: bool, is_own_turn: bool) -> tuple[float, float]:
    if is_root:
        return params.human_sl_root_explore_prob_weightless, params.human_sl_root_explore_prob_weightful
    if is_own_turn:
        return params.human_sl_pla_explore_prob_weightless, params.human_sl_pla_explore_prob_weightful
    return params.human_sl_opp_explore_prob_weightless, params.human_sl_opp_explore_prob_weightful
