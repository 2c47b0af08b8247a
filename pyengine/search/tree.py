"""Which nodes exist: making children, finding transpositions, moving the root, and staying within memory."""

from collections import defaultdict, deque
from collections.abc import Container, Hashable, Iterator
from functools import cache

from pyengine.go import PASS, Board, Grid, Point, Points, Position
from pyengine.search.node import Edge, Node, SubtreeBias
from pyengine.search.params import SearchParams

_PATTERN_RADIUS = 2

Steps = Iterator[None]
"""Work on a whole tree, done a node at a time as it is iterated, so that the caller can pause it or give it up."""


class Tree:
    """The nodes of a search. It may grow only once `forget_unreachable` has run to its end after each cut."""

    def __init__(self, position: Position, params: SearchParams) -> None:
        self.root = Node(position)
        self._params = params
        self._held = deque([self.root])  # so that cutting off a subtree does not free all of it in one go
        self._transpositions: dict[Hashable, Node] = {}
        self._biases: dict[Hashable, SubtreeBias] = {}

    @property
    def size(self) -> int:
        """The number of nodes in memory, including those that are cut off and not yet forgotten."""
        return len(self._held)

    def grow(self, parent: Node, move: Point, prior: float) -> Edge:
        """Add an edge for a move, to a new node or to a transposition."""
        if parent.bias is None and parent.visits == 1 and parent is not self.root:
            parent.bias = self._new_bias_for(parent.position)
        edge = Edge(move, prior, self._child_for(parent, move))
        parent.edges = (*parent.edges, edge)
        parent.tried_prior += prior
        parent.untried = parent.ranking = None
        return edge

    def move_root(self, position: Position) -> bool:
        """Cut off all but what follows from this position, if the search has been there."""
        if position.pass_ends_phase():  # the root takes that pass differently from the nodes below it
            return False
        node = self.root
        moves = [earlier.move for earlier in position.history() if earlier.turn > node.position.turn]
        for move in reversed(moves):
            if (edge := node.edge_for(move)) is None:
                return False
            node = edge.child
        reached = node.position
        same_game = reached.rules == position.rules and reached.board.grid is position.board.grid
        if not (same_game and node.evaluation and reached.turn == position.turn):
            return False
        if reached.identity() != position.identity():
            return False
        self.root = Node(position)
        self.root.evaluation, self.root.own, self.root.visits = node.evaluation, node.own, node.visits
        self.root.set_values(node.values)
        self.root.set_edges(node.edges)
        self._held.append(self.root)
        return True

    def fold(self, size: int) -> Steps:
        """Fold the least visited subtrees into their top nodes, which keep what was learned as their own values."""
        by_visits: dict[int, list[Node]] = defaultdict(list)  # sorting the nodes themselves would be one long step
        for node in self.nodes():
            if node is not self.root and node.edges:
                by_visits[node.visits].append(node)
            yield
        room = size - len(self.root.edges)
        for visits in sorted(by_visits, reverse=True):
            for node in by_visits.pop(visits):
                if (room := room - len(node.edges)) < 0:
                    node.own, node.bias, node.child_weight = node.values, None, 0.0
                    node.set_edges(())
                yield
        yield from self.forget_unreachable()

    def nodes(self) -> Iterator[Node]:
        """Every node that the root leads to, once, children before their parents."""
        seen = {self.root}
        stack: list[tuple[Node, Iterator[Edge]]] = [(self.root, iter(self.root.edges))]
        while stack:
            for edge in stack[-1][1]:
                if (child := edge.child) not in seen:
                    seen.add(child)
                    stack.append((child, iter(child.edges)))
                    break
            else:
                yield stack.pop()[0]

    def forget_unreachable(self) -> Steps:
        """Free the nodes that have been cut off. If it is given up, the next call does the rest."""
        kept, biases = set(), set()
        for node in self.nodes():
            kept.add(node)
            biases.add(node.bias)
            yield
        yield from _keep_only(kept, self._transpositions)
        yield from _keep_only(biases, self._biases)
        forgotten_share = self._params.subtree_value_bias_free_prop
        for _ in range(len(self._held)):
            node = self._held.popleft()
            if node in kept:
                self._held.append(node)
            else:
                node.edges, node.ranking = (), None  # or a cycle would hold it until the collector's next full pass
                if node.bias:
                    node.bias.error_sum -= forgotten_share * node.bias_error
                    node.bias.weight -= forgotten_share * node.bias_weight
            yield

    def _child_for(self, parent: Node, move: Point) -> Node:
        params, before = self._params, parent.position
        position = before.play(move)
        key = None
        if params.use_graph_search and _cannot_repeat_soon(position.board, move, params.graph_search_rep_bound):
            key = position.identity()
            if known := self._transpositions.get(key):
                return known
        # Where the players would go on to settle dead stones, a count of the board as it stands is no result.
        goes_on = move == PASS and ((params.conservative_pass and parent is self.root) or before.pass_is_friendly())
        child = Node(position, position.is_over and not goes_on, self._biases.get(_local_move(position)))
        if key:
            self._transpositions[key] = child
        self._held.append(child)
        return child

    def _new_bias_for(self, position: Position) -> SubtreeBias | None:
        """Most nodes never get a child, and so have nothing to report: they only read a bias that is there."""
        key = _local_move(position) if self._params.subtree_value_bias_factor else None
        return None if key is None else self._biases.setdefault(key, SubtreeBias())


def _keep_only(wanted: Container[object], table: dict[Hashable, Node] | dict[Hashable, SubtreeBias]) -> Steps:
    for key in list(table):
        if table[key] not in wanted:
            del table[key]
        yield


def _local_move(position: Position) -> Hashable:
    """The last move, the one before, and the stones around it. None for a pass or a first move."""
    before, move = position.previous, position.move
    if before is None or before.move is None or move is None or move == PASS:
        return None
    board = before.board
    window = _pattern_window(board.grid, move)
    return before.to_play, before.move, move, board.ko, board.black & window, board.white & window, board.atari & window


def _cannot_repeat_soon(board: Board, move: Point, bound: int) -> bool:
    """Whether more than `bound` moves must pass before an earlier board could return, which makes history irrelevant.

    To undo the move, its chain must be captured, and the empty regions around that chain filled and emptied again.
    """
    if move == PASS:
        return False
    grid, empty = board.grid, board.empty
    stone = grid.bit[move]
    side = stone if stone & empty else board.black if stone & board.black else board.white
    chain, reach = grid.walk_from(stone, side, side | empty, bound + 1)
    room = reach & side | empty
    _, reach = grid.walk(chain, reach, room, room, bound + 1)
    return (reach & room).bit_count() > bound


@cache
def _pattern_window(grid: Grid, point: Point) -> Points:
    column, row = grid.column_and_row(point)
    columns = range(max(column - _PATTERN_RADIUS, 0), min(column + _PATTERN_RADIUS + 1, grid.width))
    rows = range(max(row - _PATTERN_RADIUS, 0), min(row + _PATTERN_RADIUS + 1, grid.height))
    return grid.set_of(grid.point(x, y) for x in columns for y in rows)
