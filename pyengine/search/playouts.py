"""Visits on their way: down the graph, through the network, and back up."""

from collections.abc import Sequence
from time import monotonic

from pyengine.inference.evaluator import Request
from pyengine.search import backup
from pyengine.search.leaves import Leaves
from pyengine.search.node import Edge, Node
from pyengine.search.params import SearchParams
from pyengine.search.selection import USUAL, Selector, Visit

_LAG_PER_LEAF = 1 / 512
_MOST_LAG = 1 / 16


class Playout:
    """One path from the root to a leaf, and the evaluation that it waits for."""

    __slots__ = ("counted_from", "edges", "is_playout", "nodes", "requests", "visits_last_node")

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        self.edges: list[Edge] = []  # edges[i] leaves nodes[i]
        self.counted_from = 0  # nodes above this one do not count the visit
        self.is_playout = True  # whether it counts towards the limits
        self.visits_last_node = True
        self.requests: Sequence[Request] = ()

    def is_pending(self) -> bool:
        for request in self.requests:  # noqa: SIM110 (a generator would cost several times as much)
            if request.is_pending:
                return True
        return False

    def add_virtual_losses(self, count: int) -> None:
        for node in self.nodes:
            node.virtual_losses += count


class Playouts:
    """Runs a search's playouts, many at a time.

    While a leaf waits for the network, its path carries a virtual loss, which sends the next playouts elsewhere.

    With many leaves in flight a search is always somewhat behind the news, and a few more visits hardly move a node
    that has had many. So such a node's values may *lag* by a small share of its visits, which makes the wide nodes
    near the root cost next to nothing. With one leaf in flight nothing lags.
    """

    def __init__(self, root: Node, selector: Selector, leaves: Leaves, params: SearchParams) -> None:
        self.finished = 0
        self._root = root
        self._selector = selector
        self._leaves = leaves
        self._params = params
        self._waiting: list[Playout] = []
        self._lag = 0.0

    @property
    def in_flight(self) -> int:
        return len(self._waiting)

    def start(self, most_in_flight: int, most_finished: int, until: float) -> bool:
        """Start playouts as far as the limits allow. Returns whether more could be started but for the clock."""
        self._lag = min((most_in_flight - 1) * _LAG_PER_LEAF, _MOST_LAG)
        collisions: list[Playout] = []
        waiting, out_of_time = self._waiting, False
        while len(waiting) < min(most_in_flight, most_finished - self.finished) and len(collisions) < most_in_flight:
            if out_of_time := monotonic() > until:
                break
            playout = self._descend()
            leaf = playout.nodes[-1]
            if playout.visits_last_node and not (leaf.is_terminal or leaf.visits):
                if leaf.virtual_losses:  # already on its way: bear the loss for now, and try elsewhere
                    playout.add_virtual_losses(1)
                    collisions.append(playout)
                    continue
                playout.requests = self._leaves.request(leaf, len(playout.edges))
            # A finished game costs nothing, so it would soak up the visits while the other leaves bear their losses.
            if playout.is_pending() or (leaf.is_terminal and waiting):
                playout.add_virtual_losses(1)
                waiting.append(playout)
            else:
                self._finish([playout])
        for playout in collisions:
            playout.add_virtual_losses(-1)
        return out_of_time

    def collect(self) -> None:
        """Finish the playouts whose evaluations have arrived. Raises the device's error, if it failed."""
        arrived: list[Playout] = []
        waiting: list[Playout] = []
        for playout in self._waiting:
            (waiting if playout.is_pending() else arrived).append(playout)
        self._waiting = waiting
        for playout in arrived:
            playout.add_virtual_losses(-1)
        self._finish(arrived)

    def abandon(self) -> None:
        """Forget the playouts in flight, and let the root and its moves catch up. Their batches still run."""
        for playout in self._waiting:
            playout.add_virtual_losses(-1)
            for node in playout.nodes:
                node.ranking = None
            for request in playout.requests:
                request.withdraw()
        self._waiting = []
        if self._lag and self._root.edges:
            self._update({edge.child: 1 for edge in self._root.edges if edge.child.edges} | {self._root: 0})

    def _descend(self) -> Playout:
        node = self._root
        playout = Playout(node)
        nodes, edges, select = playout.nodes, playout.edges, self._selector.select
        while node.evaluation:
            edge, kind = select(node)
            if edge is None:  # every move is to be avoided
                break
            node = edge.child
            edges.append(edge)
            if not (counts := kind is USUAL):
                for above in nodes:  # no update will come to do it
                    above.ranking = None
                playout.counted_from = len(edges)
                playout.is_playout &= kind is Visit.WEIGHTLESS
            # A child with visits from another parent has news for this one already. A cycle has none to give.
            is_known = (counts and edge.visits < node.visits) or node in nodes
            nodes.append(node)
            if is_known:
                playout.visits_last_node = False
                break
        return playout

    def _finish(self, playouts: list[Playout]) -> None:
        """A node that several of the playouts went through is updated once, after all of its children."""
        params = self._params
        due: dict[Node, int] = {}
        for playout in playouts:
            nodes, edges = playout.nodes, playout.edges
            leaf = nodes[-1]
            if playout.visits_last_node:
                if not leaf.visits:
                    self._leaves.fill_in(leaf, playout.requests)
                backup.visit_leaf(leaf, params)
            for depth in range(playout.counted_from, len(edges)):
                node = nodes[depth]
                node.visits += 1
                edges[depth].visits += 1
                if node.visits >= node.update_at:
                    due[node] = depth
            self.finished += playout.is_playout
        self._update(due)

    def _update(self, depths: dict[Node, int]) -> None:
        for node in sorted(depths, key=depths.__getitem__, reverse=True):
            backup.update(node, self._params)
            node.update_at = node.visits + int(node.visits * self._lag)
