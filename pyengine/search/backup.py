"""Backup: a node's values, as the weighted mean of its own evaluation and its children's values.

They are worked out afresh each time, because the children's weights shift as the search learns which are bad.
The loops count indices, since under Pyodide making a `zip` costs more than most nodes' whole loop.

The pruning of noise and the weighting by value, with their numbers, follow KataGo's searchupdatehelpers.cpp.
"""

from collections.abc import Sequence
from math import atan, exp, pi, sqrt
from operator import mul

from pyengine.search.node import Edge, Node
from pyengine.search.params import SearchParams

_MIN_BIAS_WEIGHT = 0.001
_POLICY_LENIENCE = 2.0  # a move may have this many times the weight that its prior earns, before any is pruned


def visit_leaf(node: Node, params: SearchParams) -> None:
    """Count a visit that ends here, and so adds the node's own values once more."""
    own, visits = node.own, node.visits + 1
    node.visits = visits
    node.set_values(own)
    if visits > 1:
        node.weight, node.weight_sq = own.weight * visits, own.weight_sq * visits
    node.utility = utility = own.utility if node.is_terminal else _unbiased(node, params)
    node.utility_sq = utility * utility


def revalue(node: Node, own_utility: float, params: SearchParams) -> None:
    """Give a node another utility for the same outcome, after its children have had theirs."""
    node.own.utility, node.update_at = own_utility, 0
    if node.is_terminal:
        node.utility, node.utility_sq = own_utility, own_utility * own_utility
    else:
        update(node, params)


def update(node: Node, params: SearchParams) -> None:
    """Back up a node: weigh its children by their visits, take weight from the bad ones, and average them."""
    edges, weights, utilities, sign = [], [], [], node.sign
    for edge in node.edges:
        if visits := edge.visits:
            child = edge.child
            edges.append(edge)
            weights.append(child.weight if visits == child.visits else child.weight * visits / child.visits)
            utilities.append(sign * child.utility)
    node.child_weight = sum(weights)
    node.ranking = None
    if len(edges) > 1:
        if params.use_noise_pruning:
            _prune_noise(edges, utilities, weights, params)
        if params.value_weight_exponent:
            weights = _favour_good(utilities, weights, params.value_weight_exponent)
    combine(node, edges, weights, params)


def combine(node: Node, edges: Sequence[Edge], weights: Sequence[float], params: SearchParams) -> None:
    """Set the node's values to the weighted mean of these children's and its own."""
    win_loss = no_result = score = score_sq = lead = utility = utility_sq = weight_sq = 0.0
    for index in range(len(edges)):
        child, weight = edges[index].child, weights[index]
        win_loss += weight * child.win_loss
        no_result += weight * child.no_result
        score += weight * child.score
        score_sq += weight * child.score_sq
        lead += weight * child.lead
        utility += weight * child.utility
        utility_sq += weight * child.utility_sq
        share = weight / child.weight
        weight_sq += share * share * child.weight_sq

    own, total = node.own, sum(weights)
    if node.bias and total > 1e-10:
        _report_error(node, utility / total - own.utility, params)
    own_utility, own_weight = _unbiased(node, params), own.weight
    node.weight = total = total + own_weight
    node.weight_sq = weight_sq + own.weight_sq
    node.win_loss = (win_loss + own_weight * own.win_loss) / total
    node.no_result = (no_result + own_weight * own.no_result) / total
    node.score = (score + own_weight * own.score) / total
    node.score_sq = (score_sq + own_weight * own.score_sq) / total
    node.lead = (lead + own_weight * own.lead) / total
    node.utility = (utility + own_weight * own_utility) / total
    node.utility_sq = (utility_sq + own_weight * own_utility * own_utility) / total


def _prune_noise(edges: list[Edge], utilities: list[float], weights: list[float], params: SearchParams) -> None:
    """Take weight from a move that is worse than those that the policy likes better, yet has more than its share."""
    utility_sum = weight_sum = prior_sum = 0.0
    cap = params.noise_pruning_cap
    for index in range(len(edges)):
        utility, weight, prior = utilities[index], weights[index], edges[index].prior or 1e-30
        if index and (shortfall := utility_sum / weight_sum - utility) > 0:
            excess = weight - _POLICY_LENIENCE * weight_sum * prior / prior_sum
            if excess > 0:
                pruned = excess * (1 - exp(-shortfall / params.noise_prune_utility_scale))
                weight -= pruned if pruned < cap else cap
                weights[index] = weight = weight if weight > 1e-30 else 1e-30
        utility_sum += utility * weight
        weight_sum += weight
        prior_sum += prior


def _favour_good(utilities: list[float], weights: list[float], exponent: float) -> list[float]:
    """Move weight towards the children that are likely to be above the average. The total stays the same."""
    total = sum(weights)
    average = sum(map(mul, utilities, weights)) / total
    favoured = []
    for index in range(len(weights)):
        utility, weight = utilities[index], weights[index]
        # A child's variance is taken as 1 / (1.5 sqrt(weight)), and its error as Student's t with 3 degrees of freedom.
        t = (utility - average) * sqrt(0.5 * sqrt(weight))
        chance = 0.5 + (atan(t) + t / (1 + t * t)) / pi
        favoured.append(weight * (chance + 0.0001) ** exponent)
    scale = total / sum(favoured)
    return [weight * scale for weight in favoured]


def _report_error(node: Node, error: float, params: SearchParams) -> None:
    """Replace this node's part in its bias by how far its children now are from the network's estimate."""
    assert node.bias
    weight = node.child_weight**params.subtree_value_bias_weight_exponent
    node.bias.error_sum += error * weight - node.bias_error
    node.bias.weight += weight - node.bias_weight
    node.bias_error, node.bias_weight = error * weight, weight


def _unbiased(node: Node, params: SearchParams) -> float:
    """The node's own utility, corrected by the error that the network made after the same local move elsewhere."""
    bias = node.bias
    if bias and bias.weight > _MIN_BIAS_WEIGHT:
        return node.own.utility + params.subtree_value_bias_factor * bias.error_sum / bias.weight
    return node.own.utility
