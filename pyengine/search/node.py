"""The search graph's nodes and edges.

Transpositions share a node, so an edge counts the visits that went through it, and gives its parent that share of the
child's weight. All values are as White sees them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pyengine.go import WHITE, Point, Position
from pyengine.model.decoding import Evaluation, Policy
from pyengine.search.utility import Values

_NO_VALUES = Values(0, 0, 0, 0, 0, 0, 0, 0)


class SubtreeBias:
    """KataGo's subtree value bias.

    It is how far searches have moved the network's estimate after one local move, wherever in the graph it was played.
    """

    __slots__ = ("error_sum", "weight")

    def __init__(self) -> None:
        self.error_sum = 0.0
        self.weight = 0.0


class Edge:
    """A move from a node, with its prior and the visits that went through it."""

    __slots__ = ("child", "move", "prior", "visits")

    def __init__(self, move: Point, prior: float, child: "Node") -> None:
        self.move = move
        self.prior = prior
        self.child = child
        self.visits = 0

    @property
    def weight(self) -> float:
        """The part of the child's weight that came through this edge."""
        return self.child.weight * self.visits / self.child.visits if self.visits else 0.0


Steering = Callable[[Point, Edge | None, float, float, float], tuple[float, float]]
"""Takes a move, its edge if tried, and its weight, prior and utility. Gives the prior and utility to select by."""


@dataclass(slots=True)
class Ranking:
    """The PUCT value of each of a node's moves.

    They stand until the node's values change, but for the move last taken.
    """

    puct_values: list[float]  # one for each edge, then one for the likeliest untried move
    scale: float
    untried_utility: float
    steer: Steering | None
    taken: int = 0


class Node:
    """A position in the search graph, with its evaluation, its edges and its backed-up values."""

    __slots__ = (
        "bias",
        "bias_error",
        "bias_weight",
        "child_weight",
        "edges",
        "evaluation",
        "human_policy",
        "is_terminal",
        "lead",
        "no_result",
        "own",
        "position",
        "ranking",
        "score",
        "score_sq",
        "sign",
        "tried_prior",
        "untried",
        "update_at",
        "utility",
        "utility_sq",
        "virtual_losses",
        "visits",
        "weight",
        "weight_sq",
        "win_loss",
    )

    def __init__(self, position: Position, is_terminal: bool = False, bias: SubtreeBias | None = None) -> None:
        self.position = position
        self.sign = 1 if position.to_play is WHITE else -1  # turns White's values into the mover's
        self.is_terminal = is_terminal
        self.evaluation: Evaluation | None = None
        self.human_policy: Policy | None = None
        self.visits = 0
        self.virtual_losses = 0

        self.edges: Sequence[Edge] = ()  # in the order tried, which is the policy's
        self.untried: tuple[Point, float] | None = None  # the next move and its prior, once looked up
        self.tried_prior = 0.0
        self.child_weight = 0.0
        self.ranking: Ranking | None = None
        self.update_at = 0  # the visits at which its values are next worked out

        self.bias = bias
        self.bias_error = self.bias_weight = 0.0  # this node's part in it

        self.own = _NO_VALUES  # without the children
        self.win_loss = self.no_result = self.score = self.score_sq = self.lead = 0.0
        self.utility = self.utility_sq = self.weight = self.weight_sq = 0.0

    @property
    def values(self) -> Values:
        """The node's values, its children's included."""
        return Values(
            self.win_loss,
            self.no_result,
            self.score,
            self.score_sq,
            self.lead,
            self.utility,
            self.weight,
            self.weight_sq,
        )

    def set_values(self, values: Values) -> None:
        self.win_loss, self.no_result, self.lead = values.win_loss, values.no_result, values.lead
        self.score, self.score_sq, self.utility = values.score, values.score_sq, values.utility
        self.weight, self.weight_sq = values.weight, values.weight_sq

    def set_edges(self, edges: Sequence[Edge]) -> None:
        self.edges = edges
        self.tried_prior = sum([edge.prior for edge in edges])
        self.untried = self.ranking = None

    def edge_for(self, move: Point | None) -> Edge | None:
        return next((edge for edge in self.edges if edge.move == move), None)
