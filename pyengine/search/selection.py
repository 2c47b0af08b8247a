"""Selection: which move a playout follows from a node."""

import random
from enum import Enum, auto
from functools import lru_cache
from math import inf, log, sqrt
from operator import add

from pyengine.go import PASS, Point
from pyengine.model.decoding import Policy, likeliest
from pyengine.search import human
from pyengine.search.mirror import Mirror
from pyengine.search.node import Edge, Node, Ranking, Steering
from pyengine.search.params import SearchParams
from pyengine.search.restrictions import Focus, Restrictions
from pyengine.search.root import Root
from pyengine.search.tree import Tree
from pyengine.search.utility import Utility

_NO_MOVE = (PASS, -1.0)
_FORCED = 1e20
_WEIGHT_OFFSET = 0.01  # so that priors count before the first visit: KataGo's TOTALCHILDWEIGHT_PUCT_OFFSET
_LEAST_WEIGHT = 0.25  # that a child sets against its virtual losses, as in KataGo's searchexplorehelpers.cpp
_NOISE_STARTS = 2048


class Visit(Enum):
    """The kinds of visit, by what they count for."""

    USUAL = auto()
    WEIGHTLESS = auto()  # explores the child, but counts neither for this node nor for those above it
    EXTRA = auto()  # weightless, and not counted towards the limits either


USUAL = Visit.USUAL


def exploration_scale(node: Node, params: SearchParams) -> float:
    """PUCT's factor on a move's prior: the constant c, times the square root of the children's weight.

    The constant grows slowly with the visits, and with how much the utilities below the node vary.
    """
    prior, prior_weight = params.cpuct_utility_stdev_prior, params.cpuct_utility_stdev_prior_weight
    weight, stdev = node.weight, prior
    if weight > 1:
        mean_sq = node.utility * node.utility
        second_moment = (mean_sq + prior * prior) * prior_weight + max(node.utility_sq, mean_sq) * weight
        stdev = sqrt(max(second_moment / (prior_weight + weight - 1) - mean_sq, 0))
    total = node.child_weight
    constant = params.cpuct_exploration + params.cpuct_exploration_log * log(1 + total / params.cpuct_exploration_base)
    return constant * sqrt(total + _WEIGHT_OFFSET) * (1 + params.cpuct_utility_stdev_scale * (stdev / prior - 1))


class Selector:
    """Selects by PUCT: the move with the highest utility + scale * prior / (1 + weight).

    A move's weight is its visits, each counted by how sure the network was. An untried move has the first-play urgency
    for its utility.
    """

    def __init__(
        self,
        tree: Tree,
        root: Root,
        utility: Utility,
        params: SearchParams,
        restrictions: Restrictions,
        mirror: Mirror | None,
        rng: random.Random,
    ) -> None:
        self._mirror = mirror
        self._tree = tree
        self._root = root
        self._utility = utility
        self._params = params
        self._restrictions = restrictions
        self._random = rng
        self._worst = -params.utility_radius
        self._root_urgency = params.root_urgency
        self._noise = _noise_of(params.wide_root_noise, root.position.board.grid.area) if params.wide_root_noise else []

    def select(self, node: Node) -> tuple[Edge | None, Visit]:
        """The edge to follow, made if it is new, and the kind of visit."""
        is_root = node is self._tree.root
        if is_root and (focus := self._restrictions.focus) and (focused := self._select_in_focus(node, focus)):
            return focused, Visit.WEIGHTLESS
        if node.human_policy is not None:
            is_own_turn = node.sign == self._tree.root.sign
            counts = human.follows_human(self._params, self._random, is_root=is_root, is_own_turn=is_own_turn)
            if counts is not None:
                return self._select_as_human(node, node.human_policy, counts), USUAL if counts else Visit.WEIGHTLESS
        edges = node.edges
        if ranking := node.ranking:
            ranking.puct_values[ranking.taken] = self._puct_value(node.sign, edges[ranking.taken], ranking)
        elif edges:
            ranking = self._rank(node, is_root)

        best = None
        if ranking:
            puct_values = self._with_noise(ranking.puct_values) if is_root and self._noise else ranking.puct_values
            if (index := puct_values.index(max(puct_values))) < len(edges):
                best, ranking.taken, node.ranking = edges[index], index, ranking
        if best is None:
            move, prior = node.untried or self._find_untried(node)
            if prior >= 0:
                best = self._tree.grow(node, move, prior)
        position = node.position
        if best and (position.passes or position.rules_state.passed_in) and (other := self._neglected_ending(node)):
            return other, Visit.EXTRA
        return best, USUAL

    def ending_utility(self, edge: Edge) -> float:
        """The root's ending bonus for a move, as a utility for the mover."""
        points, sign = self._root.ending_points(edge.move), self._tree.root.sign
        if not points:
            return 0.0
        return sign * self._utility.of_extra_points(sign * points, edge.child.score, edge.child.score_sq)

    def _rank(self, node: Node, is_root: bool) -> Ranking:
        steer: Steering | None = self._steer_root if is_root else None
        if self._mirror:
            steer = _one_after_the_other(steer, self._mirror.steering(node))
        utility = self._first_play_utility(node, node.tried_prior)
        ranking = Ranking([], exploration_scale(node, self._params), utility, steer)
        puct_values, sign, puct_value = ranking.puct_values, node.sign, self._puct_value
        for edge in node.edges:
            puct_values.append(puct_value(sign, edge, ranking))
        # All untried moves have the same utility, so only the one with the highest prior can win.
        move, prior = node.untried or self._find_untried(node)
        if prior >= 0:
            if steer:
                prior, utility = steer(move, None, 0.0, prior, utility)
            puct_values.append(utility + ranking.scale * prior)
        return ranking

    def _puct_value(self, sign: int, edge: Edge, ranking: Ranking) -> float:
        """A move's utility for the mover, plus its bonus for exploration."""
        child, prior = edge.child, edge.prior
        if edge.visits:
            weight, utility = child.weight * edge.visits / child.visits, sign * child.utility
        else:
            weight, utility = 0.0, ranking.untried_utility
        if child.virtual_losses:
            weight, utility = self._with_virtual_losses(child, weight, utility)
        if ranking.steer:
            prior, utility = ranking.steer(edge.move, edge, weight, prior, utility)
        return utility + ranking.scale * prior / (1.0 + weight)

    def _with_noise(self, puct_values: list[float]) -> list[float]:
        start = int(self._random.random() * _NOISE_STARTS)
        return list(map(add, puct_values, self._noise[start : start + len(puct_values)]))

    def _select_in_focus(self, root: Node, focus: Focus) -> Edge | None:
        if self._random.random() >= focus.share:
            return None
        drawn_from = [(self._root.searched_as(move), weight) for move, weight in focus.weights.items()]
        if not (allowed := [(move, weight) for move, weight in drawn_from if move is not None]):
            return None
        [(move, _)] = self._random.choices(allowed, [weight for _, weight in allowed])
        return root.edge_for(move) or self._tree.grow(root, move, self._root.priors.item(move))

    def _select_as_human(self, node: Node, policy: Policy, counts: bool) -> Edge | None:
        priors = [max(policy.item(edge.move), 0) for edge in node.edges]
        weights = [edge.weight if counts else edge.child.weight for edge in node.edges]
        scale = human.exploration_scale(sum(weights), self._params)
        untried_utility = self._first_play_utility(node, sum(priors))
        best, best_value = None, -inf
        for edge, prior, weight in zip(node.edges, priors, weights, strict=True):
            utility = node.sign * edge.child.utility if weight else untried_utility
            weight, utility = self._with_virtual_losses(edge.child, weight, utility)
            if (value := utility + scale * prior / (1 + weight)) > best_value:
                best, best_value = edge, value
        move = self._likeliest_untried(node, policy)
        if move is not None and untried_utility + scale * policy.item(move) > best_value:
            return self._tree.grow(node, move, self._priors_of(node).item(move))
        return best

    def _with_virtual_losses(self, child: Node, weight: float, utility: float) -> tuple[float, float]:
        lost = child.virtual_losses * self._params.num_virtual_losses_per_thread
        share_lost = lost / (lost + (weight if weight > _LEAST_WEIGHT else _LEAST_WEIGHT))
        return weight + lost, utility + (self._worst - utility) * share_lost

    def _first_play_utility(self, node: Node, tried: float) -> float:
        """Somewhat worse than the parent, and more so the more of the policy has been tried."""
        params = self._params
        if params.fpu_parent_weight_by_visited_policy:
            trust_in_search = min(tried**params.fpu_parent_weight_by_visited_policy_pow, 1.0)
        else:
            trust_in_search = 1 - params.fpu_parent_weight
        parent = node.own.utility + trust_in_search * (node.utility - node.own.utility)
        is_root = node is self._tree.root
        reduction, loss_share = self._root_urgency if is_root else (params.fpu_reduction_max, params.fpu_loss_prop)
        utility: float = node.sign * parent - reduction * sqrt(tried)
        return utility + (self._worst - utility) * loss_share

    def _steer_root(
        self, move: Point, edge: Edge | None, weight: float, prior: float, utility: float
    ) -> tuple[float, float]:
        params = self._params
        if edge:
            if weight * weight < prior * self._tree.root.child_weight * params.root_desired_per_child_visits_coeff:
                return prior, _FORCED
            if edge.visits:
                utility += self.ending_utility(edge)
        return prior ** (1 / (4 * params.wide_root_noise + 1)), utility

    def _priors_of(self, node: Node) -> Policy:
        assert node.evaluation
        return self._root.priors if node is self._tree.root else node.evaluation.policy

    def _find_untried(self, node: Node) -> tuple[Point, float]:
        """Most nodes try one or two moves, so finding each when needed is cheaper than sorting the policy."""
        priors = self._priors_of(node)
        move = self._likeliest_untried(node, self._mirror.boosted(node, priors) if self._mirror else priors)
        node.untried = _NO_MOVE if move is None else (move, priors.item(move))
        return node.untried

    def _likeliest_untried(self, node: Node, priors: Policy) -> Point | None:
        position = node.position
        if node is self._tree.root:
            taken = list(self._root.excluded)
        else:
            taken = self._restrictions.avoided(position.to_play, position.turn - self._root.position.turn)
        if taken or node.edges:
            priors = priors.copy()
            if taken:
                priors[taken] = -1
            for edge in node.edges:
                priors[edge.move] = -1
        index = likeliest(priors)
        return None if priors.item(index) < 0 else PASS if index == len(priors) - 1 else index

    def _neglected_ending(self, node: Node) -> Edge | None:
        """Where a pass would end the phase, look once at both passing and playing on, whatever the policy says."""
        position = node.position
        if not self._params.enable_more_passing_hacks or position.to_play in self._restrictions.until_depth:
            return None
        if not position.pass_ends_phase() or sum(edge.visits for edge in node.edges) < 2:
            return None
        if not node.edge_for(PASS):
            return self._tree.grow(node, PASS, self._priors_of(node).item(PASS))
        move, prior = node.untried or self._find_untried(node)
        return self._tree.grow(node, move, prior) if len(node.edges) == 1 and prior >= 0 else None


@lru_cache(maxsize=4)
def _noise_of(width: float, area: int) -> list[float]:
    """Half of the root's moves get a random bonus at each visit. A stretch of this list is cheaper than fresh draws."""
    rng = random.Random(0)
    return [width * abs(rng.gauss()) if rng.random() < 0.5 else 0.0 for _ in range(_NOISE_STARTS + area + 1)]


def _one_after_the_other(first: Steering | None, second: Steering | None) -> Steering | None:
    if first is None or second is None:
        return first or second
    return lambda move, edge, weight, prior, utility: second(
        move, edge, weight, *first(move, edge, weight, prior, utility)
    )
