"""Which nodes exist: making children, finding transpositions, moving the root, and staying within memory."""

from collections.abc import Hashable, Iterator
from functools import cache

from pyengine.go import PASS, Board, Grid, Point, Points, Position
from pyengine.search.node import Bias, Edge, Node
from pyengine.search.params import SearchParams

_PATTERN_RADIUS = 2


class Tree:
    def __init__(self, position: Position, params: SearchParams) -> None:
        self.root = Node(position)
        self.size = 1
        self._params = params
        self._transpositions: dict[Hashable, Node] = {}
        self._biases: dict[Hashable, Bias] = {}

    def grow(self, parent: Node, move: Point, prior: float) -> Edge:
        if parent.bias is None and parent.visits == 1 and parent is not self.root:
            parent.bias = self._new_bias_for(parent.position)
        edge = Edge(move, prior, self._child_for(parent, move))
        parent.edges = (*parent.edges, edge)
        parent.tried_prior += prior
        parent.untried = parent.ranking = None
        return edge

    def move_root(self, position: Position) -> bool:
        """Keep only what follows from this position, if the search has been there."""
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
        before = self.nodes()
        self.root = Node(position)
        self.root.evaluation, self.root.own, self.root.visits = node.evaluation, node.own, node.visits
        self.root.set_values(node.values)
        self.root.set_edges(node.edges)
        self._forget_unreachable(before)
        return True

    def shrink(self, size: int) -> None:
        """Fold the least visited subtrees into their top nodes, which keep what was learned as their own values."""
        before = self.nodes()
        room = size - len(self.root.edges)
        for node in sorted(before, key=lambda node: -node.visits):
            if node is not self.root and node.edges and (room := room - len(node.edges)) < 0:
                node.own, node.bias, node.child_weight = node.values, None, 0.0
                node.set_edges(())
        self._forget_unreachable(before)

    def nodes(self) -> list[Node]:
        """Every node once, children before their parents."""
        ordered, seen = [], {self.root}
        stack: list[tuple[Node, Iterator[Edge]]] = [(self.root, iter(self.root.edges))]
        while stack:
            for edge in stack[-1][1]:
                if (child := edge.child) not in seen:
                    seen.add(child)
                    stack.append((child, iter(child.edges)))
                    break
            else:
                ordered.append(stack.pop()[0])
        return ordered

    def _forget_unreachable(self, before: list[Node]) -> None:
        kept = set(self.nodes())
        forgotten_share = self._params.subtree_value_bias_free_prop
        for node in before:
            if node not in kept:
                node.edges, node.ranking = (), None  # or a cycle would hold it until the collector's next full pass
                if node.bias:
                    node.bias.error_sum -= forgotten_share * node.bias_error
                    node.bias.weight -= forgotten_share * node.bias_weight
        biases = {node.bias for node in kept}
        self._transpositions = {key: node for key, node in self._transpositions.items() if node in kept}
        self._biases = {key: bias for key, bias in self._biases.items() if bias in biases}
        self.size = len(kept)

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
        self.size += 1
        return child

    def _new_bias_for(self, position: Position) -> Bias | None:
        """Most nodes never get a child, and so have nothing to report: they only read a bias that is there."""
        key = _local_move(position) if self._params.subtree_value_bias_factor else None
        return None if key is None else self._biases.setdefault(key, Bias())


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
