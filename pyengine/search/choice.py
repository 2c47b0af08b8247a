"""Move choice: which move to believe in, once the visits are made.

The rules and their numbers are KataGo's: searchresults.cpp for selection values, and searchhelpers.cpp for the lower
confidence bound, the temperature and the premature pass.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, exp, log, sqrt

from pyengine.go import PASS, Point, Scoring
from pyengine.model.decoding import Policy
from pyengine.search import human
from pyengine.search.node import Edge, Node
from pyengine.search.params import SearchParams
from pyengine.search.root import SURELY_OWNED, Root, fade
from pyengine.search.selection import exploration_scale


@dataclass(slots=True)
class Standing:
    """How one move stands among its node's. Utilities are the mover's."""

    edge: Edge
    utility: float
    selection_value: float  # the edge's weight, cut down or raised by what follows; KataGo's play selection value
    margin: float  # the utility less this is its lower confidence bound

    @property
    def lower_bound(self) -> float:
        return self.utility - self.margin


class MoveChooser:
    """Ranks a node's moves by their play selection values, and chooses the move to play at the root."""

    def __init__(self, top: Node, root: Root, params: SearchParams, ending_utility: Callable[[Edge], float]) -> None:
        self._top = top
        self._root = root
        self._params = params
        self._ending_utility = ending_utility

    def standings(self, node: Node, *, by_lower_bound: bool = True) -> list[Standing]:
        """The standing of each move that has been evaluated, in the order tried."""
        params, is_root = self._params, node is self._top
        standings = [
            Standing(
                edge,
                node.sign * edge.child.utility + (self._ending_utility(edge) if is_root else 0),
                edge.weight,
                _confidence_margin(edge, params),
            )
            for edge in node.edges
            if edge.child.visits
        ]
        if not standings:
            return []
        if is_root and (passing := self._premature_pass(standings)):
            passing.selection_value = 0
        favourite = max(standings, key=_steadiness)
        if is_root:
            _drop_hindsight_visits(standings, favourite, exploration_scale(node, params))
        if by_lower_bound and params.use_lcb_for_selection:
            _promote_surest(standings, params.min_visit_prop_for_lcb * favourite.selection_value)

        if not any(standing.selection_value for standing in standings):
            for standing in standings:
                standing.selection_value = standing.edge.prior
        top = max(standing.selection_value for standing in standings)
        least, toll = min(params.chosen_move_prune, top / 64), min(params.chosen_move_subtract, top / 64)
        scale = 1 / (top - toll) if 0 < top - toll < 1 else 1
        for standing in standings:
            standing.selection_value = (
                0 if standing.selection_value < least else max(standing.selection_value - toll, 0) * scale
            )
        return standings

    def choose(self, rng: random.Random) -> Point:
        """The move to play, drawn with the temperature. With no move searched, it comes from the policy."""
        params, root = self._params, self._root
        weights = {
            each.edge.move: each.selection_value for each in self.standings(self._top) if each.selection_value > 0
        }
        weights = weights or self._policy_moves(root.priors)
        if self._top.human_policy is not None and params.human_sl_chosen_move_prop:
            weights = human.blend(weights, self._top, self._policy_moves(self._top.human_policy), params)
            weights = {move: weight for move, weight in weights.items() if weight > 0}
        temperature = fade(root.position, params, params.chosen_move_temperature_early, params.chosen_move_temperature)
        return draw(weights, temperature, params.chosen_move_temperature_only_below_prob, rng)

    def policy_favourite(self) -> Point:
        """The allowed move with the highest prior."""
        priors = self._policy_moves(self._root.priors)
        return max(priors, key=priors.__getitem__)

    def _policy_moves(self, priors: Policy) -> dict[Point, float]:
        excluded = self._root.excluded
        moves = (move for move in range(PASS, len(priors) - 1) if move not in excluded and priors[move] > 0)
        return {move: priors.item(move) for move in moves} or {PASS: 1.0}

    def _premature_pass(self, standings: list[Standing]) -> Standing | None:
        """Under territory scoring, the pass, while a well-searched move fills a neutral point at no real cost."""
        position, sign = self._root.position, self._top.sign
        if (
            not self._params.fill_dame_before_pass
            or position.rules.scoring is Scoring.AREA
            or position.rules_state.phase
        ):
            return None
        passing = next((each for each in standings if each.edge.move == PASS and each.edge.visits), None)
        if passing is None:
            return None
        grid, ownership, after_pass = position.board.grid, self._root.own_ownership, passing.edge.child
        for edge in (each.edge for each in standings if each is not passing):
            beside_ours = any(ownership[p] > SURELY_OWNED for p in grid.points_in(grid.neighbours(grid.bit[edge.move])))
            if (
                (beside_ours or ownership[edge.move] >= -SURELY_OWNED)
                and (edge.visits > 500 or edge.weight > 2 * sqrt(passing.edge.weight))
                and sign * (edge.child.utility - after_pass.utility) > -0.1
                and sign * (edge.child.score - after_pass.score) > -0.5
                and sign * (edge.child.lead - after_pass.lead) > -0.5
            ):
                return passing
        return None


def draw(weights: dict[Point, float], temperature: float, only_below: float, rng: random.Random) -> Point:
    """Draw a move in proportion to its weight, with the temperature applied to the shares below `only_below`."""
    if temperature <= 1e-4 and only_below >= 1:
        return max(weights, key=weights.__getitem__)
    top = max(weights.values())
    knee = min(log(max(only_below, 1e-50) * sum(weights.values()) / top), 0)
    logs = [log(weight / top) for weight in weights.values()]
    odds = [exp(each if each > knee else knee + (each - knee) / max(temperature, 1e-4)) for each in logs]
    return rng.choices(list(weights), odds)[0]


def _steadiness(standing: Standing) -> float:
    """The weight without its latest visit, which may be a fluke, and with a little of the prior to break ties."""
    visits = standing.edge.visits
    return standing.selection_value * max(visits - 1, 0) / max(visits, 1) + 2 * standing.edge.prior


def _drop_hindsight_visits(standings: list[Standing], favourite: Standing, scale: float) -> None:
    """Leave each other move only the weight that selection would have given it, knowing what it knows now."""
    bar = favourite.utility + scale * favourite.edge.prior / (1 + favourite.edge.weight)
    for standing in standings:
        if standing is not favourite:
            if (gap := bar - standing.utility) > 0:
                standing.selection_value = min(standing.selection_value, max(scale * standing.edge.prior / gap - 1, 0))
            standing.selection_value = ceil(standing.selection_value - 1e-9)


def _promote_surest(standings: list[Standing], least: float) -> None:
    """Put the well-searched move with the best lower bound on top, by more the clearer its lead is."""
    eligible = [each for each in standings if each.selection_value > 0 and each.selection_value >= least]
    if not eligible:
        return
    surest = max(eligible, key=lambda each: each.lower_bound)
    for other in standings:
        if other is not surest and (lead := surest.lower_bound - other.lower_bound) > 0:
            surest.selection_value = max(
                surest.selection_value, other.selection_value * ((other.margin + lead) / (other.margin + lead / 5)) ** 2
            )


def _confidence_margin(edge: Edge, params: SearchParams) -> float:
    radius, child, weight = params.utility_radius, edge.child, edge.weight
    if weight <= 0:
        return 2 * radius * params.lcb_stdevs
    weight_sq = child.weight_sq * edge.visits / child.visits
    # A few visits that happen to agree prove little, so mix in the widest variance with a weight that soon fades.
    doubt = weight / (weight * weight / weight_sq) ** 3
    variance = max(child.utility_sq - child.utility**2, 1e-8) + radius * radius * doubt / (weight + doubt)
    samples = (weight + doubt) ** 2 / (weight_sq + doubt * doubt)
    return params.lcb_stdevs * sqrt(variance / samples)
