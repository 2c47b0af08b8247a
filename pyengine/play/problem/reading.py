"""A search for the fate of some stones, where the game's own search asks who wins.

The network's ownership of the stones is a position's value, and its policy orders the moves. A ko is not fought out:
one player is given the threats to win it, so two readings tell an outright result from one that needs a ko.
"""

import asyncio
from math import exp, sqrt
from time import monotonic

import numpy as np

from pyengine.go import PASS, WHITE, Board, Color, Point, Points
from pyengine.model.decoding import Policy
from pyengine.model.tensors import Floats
from pyengine.play.problem.stage import Stage
from pyengine.play.problem.stakes import Stakes

_KO_THREATS = 3  # enough for a ko with local threats, and finite so that a double ko is no ko
_EXPLORATION = 1.0
_FIRST_PLAY_DISCOUNT = 0.1
_BEST_MOVE_EMPHASIS = 2.0
_POLICY_POWER = 0.7
_EVEN_SHARE = 0.15  # of the priors, spread over the moves near the stones: a tesuji is a move that looks bad
_FAR_DISCOUNT = 0.1
_PASS_PRIOR = 0.03
_LEAST_PRIOR = 0.004
_MOST_IN_FLIGHT = 8
_VISITS_FOR_EACH_IN_FLIGHT = 50  # a short reading cannot spare visits that are chosen blind
_MOST_NODES = 5000  # about 15 MB
_YIELD_SECONDS = 0.01


class ReadingNode:
    """A position in the reading of a problem."""

    __slots__ = ("board", "edges", "forecast", "guess", "threats", "to_play", "value", "visits")

    def __init__(self, board: Board, to_play: Color, threats: int) -> None:
        self.board = board
        self.to_play = to_play
        self.threats = threats  # that the ko's winner has left
        self.edges: list[ReadingEdge] = []  # the likeliest first; none until the network has answered
        self.forecast: Floats
        self.guess = self.value = 0.0  # for the player to move: the network's, and the search's
        self.visits = 0

    def value_for(self, color: Color) -> float:
        return self.value if color is self.to_play else -self.value

    def ranked(self) -> list["ReadingEdge"]:
        """The moves tried, the best first."""
        return sorted((edge for edge in self.edges if edge.visits), key=lambda edge: -edge.weight)

    def mean_forecast(self, known: dict["ReadingNode", Floats] | None = None) -> Floats:
        """The forecasts of the positions read from here, weighted as their values are."""
        known = {} if known is None else known
        if self not in known:
            known[self] = self.forecast  # ends a cycle
            weights = self.own_weight
            total = weights * self.forecast
            for edge in self.ranked():
                weights, total = weights + edge.weight, total + edge.weight * edge.child.mean_forecast(known)
            known[self] = total / weights
        return known[self]

    @property
    def own_weight(self) -> float:
        """The weight of the network's guess, beside those of the moves."""
        return exp(_BEST_MOVE_EMPHASIS * min(self.guess, 0))


class ReadingEdge:
    """A move in the reading of a problem."""

    __slots__ = ("child", "in_flight", "move", "prior", "visits")

    def __init__(self, move: Point, prior: float) -> None:
        self.move = move
        self.prior = prior
        self.child: ReadingNode  # from the first visit on
        self.visits = self.in_flight = 0

    @property
    def value(self) -> float:
        return -self.child.value

    @property
    def weight(self) -> float:
        """The move's weight in its parent's value.

        One move that works outweighs many that fail, long before it has had as many visits.
        """
        return self.visits * exp(-_BEST_MOVE_EMPHASIS * self.child.value)


class Reading:
    """A search of one problem. Keeps what it has read, so a later move in the same problem starts ahead."""

    def __init__(self, stage: Stage, stakes: Stakes, ko_winner: Color) -> None:
        self._stage = stage
        self.has_met_ko = False
        self._stakes = stakes
        self._ko_winner = ko_winner
        self._nodes: dict[tuple[Points, Points, Points, Color, int], ReadingNode] = {}

    async def read(self, board: Board, to_play: Color, visits: float, breadth: float = 1) -> ReadingNode:
        """Search from a board until it has so many visits. `breadth` multiplies the exploration at its node."""
        if len(self._nodes) > _MOST_NODES:
            self._nodes = {}
        root = self._node(board, to_play, _KO_THREATS)

        async def work() -> None:
            rested = monotonic()
            while root.visits < max(visits, 1):
                await self._descend(root, breadth)
                if monotonic() > rested + _YIELD_SECONDS:  # cached answers never let a cancellation in
                    await asyncio.sleep(0)
                    rested = monotonic()

        in_flight = min(self._stage.evaluator.capacity, _MOST_IN_FLIGHT, 1 + int(visits) // _VISITS_FOR_EACH_IN_FLIGHT)
        await asyncio.gather(*(work() for _ in range(in_flight)))
        return root

    async def suggest(self, board: Board, to_play: Color, priors: dict[Point, float]) -> None:
        """Raise the priors of some moves on a board to at least those given."""
        node = await self.read(board, to_play, 1)
        for edge in node.edges:
            edge.prior = max(edge.prior, priors.get(edge.move, 0))
        node.edges.sort(key=lambda edge: (not edge.visits, -edge.prior))

    def _node(self, board: Board, to_play: Color, threats: int) -> ReadingNode:
        key = (board.black, board.white, board.ko, to_play, threats)
        if key not in self._nodes:
            self._nodes[key] = ReadingNode(board, to_play, threats)
        return self._nodes[key]

    async def _descend(self, root: ReadingNode, breadth: float) -> None:
        node, path, seen = root, [], set()
        try:
            while node.edges and node not in seen:
                seen.add(node)
                edge = _select(node, breadth if node is root else 1)
                if not edge.visits:
                    edge.child = self._after(node, edge.move)
                edge.in_flight += 1
                path.append((node, edge))
                node = edge.child
                if node.visits > edge.visits and node.edges:  # read by another order of moves
                    break
            if not node.edges:
                await self._expand(node)
        finally:
            for _, edge in path:
                edge.in_flight -= 1
        for parent, edge in reversed(path):
            edge.visits += 1
            _update(parent)

    def _after(self, node: ReadingNode, move: Point) -> ReadingNode:
        threats = node.threats
        if node.to_play is self._ko_winner:
            # Whoever has to pass gives the opponent time to remove every threat, which is why bent four is dead.
            threats = 0 if move == PASS else threats - bool(node.board.grid.bit[move] & node.board.ko)
        return self._node(node.board.play(node.to_play, move), node.to_play.opponent, threats)

    async def _expand(self, node: ReadingNode) -> None:
        self.has_met_ko |= bool(node.board.ko)
        may_retake = node.threats and node.to_play is self._ko_winner
        view = await self._stage.look(node.board.without_ko() if may_retake else node.board, node.to_play)
        if node.edges:
            return
        node.forecast = view.forecast
        node.guess = node.value = self._stakes.worth(node.forecast) * (1 if node.to_play is WHITE else -1)
        node.visits = 1
        node.edges = self._edges(node.board, view.policy)

    def _edges(self, board: Board, policy: Policy) -> list[ReadingEdge]:
        grid = board.grid
        near = _near(board, self._stakes.unsettled)
        # A ladder is read to its end, though it leaves the region.
        chased = grid.neighbours(_chains_on(board, self._stakes.unsettled & (board.atari | board.two_liberties)))
        points = [point for point in grid.points_in((self._stage.region | chased) & board.empty) if policy[point] >= 0]
        is_near = np.array([bool(grid.bit[point] & near) for point in points])
        liked = policy[points] ** _POLICY_POWER * np.where(is_near, 1, _FAR_DISCOUNT) + 1e-9
        priors = (1 - _EVEN_SHARE) * liked / liked.sum() + _EVEN_SHARE * is_near / max(is_near.sum(), 1)
        edges = [
            ReadingEdge(point, prior)
            for point, prior in zip(points, priors.tolist(), strict=True)
            if prior > _LEAST_PRIOR
        ]
        return sorted([*edges, ReadingEdge(PASS, _PASS_PRIOR)], key=lambda edge: -edge.prior)


def _near(board: Board, stones: Points) -> Points:
    """The points that may bear on the stones: two steps around them, and the liberties of weak chains there."""
    grid, empty = board.grid, board.empty
    chains = stones | _chains_on(board, stones)
    around = chains | grid.neighbours(chains)
    around |= grid.neighbours(around & empty)
    weak = board.atari | board.two_liberties | board.three_liberties
    return around | grid.neighbours(_chains_on(board, around & weak))


def _chains_on(board: Board, points: Points) -> Points:
    return sum(board.grid.flood(points & side, side) for side in (board.black, board.white))


def _select(node: ReadingNode, breadth: float) -> ReadingEdge:
    scale = breadth * _EXPLORATION * sqrt(node.visits)
    best, most = node.edges[0], -2.0
    for edge in node.edges:
        tried = edge.visits + edge.in_flight
        value = edge.value if edge.visits else node.value - _FIRST_PLAY_DISCOUNT
        if edge.in_flight:  # those count as lost
            value = (value * edge.visits - edge.in_flight) / tried
        if (urge := value + scale * edge.prior / (1 + tried)) > most:
            best, most = edge, urge
        if not tried:
            break
    return best


def _update(node: ReadingNode) -> None:
    visits, weights = 1, node.own_weight
    total = weights * node.guess
    for edge in node.edges:
        if edge.visits:
            weight = edge.weight
            visits, weights, total = visits + edge.visits, weights + weight, total + weight * edge.value
    node.visits, node.value = visits, total / weights
