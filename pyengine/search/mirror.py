"""Against an opponent who copies every move through the centre.

Networks never met such a player, so left alone a search expects normal replies and never sets the trap. Here it is made
to expect the copy, and to look at the centre, where copying breaks down.

The thresholds and boosts follow KataGo's searchmirror.cpp.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import atanh, sqrt, tanh

from pyengine.go import BLACK, PASS, Grid, Point, Position, Scoring
from pyengine.model.decoding import Evaluation, Policy
from pyengine.search.node import Edge, Node, Steering
from pyengine.search.params import SearchParams

_LEAST_COPIES = 7  # beyond half of the opponent's moves
_FORCED = 100.0


class Mirror:
    """The search's model of an opponent who mirrors. Make one with `detect`."""

    def __init__(self, root: Position) -> None:
        self._root = root
        self._grid = grid = root.board.grid
        self._centre = grid.area // 2 if grid.width % 2 and grid.height % 2 else None
        self._middle = self._within(0)
        self._near_middle = self._within(1)
        self._lead = _copier_lead(root)
        own, theirs = root.board.sides(root.to_play)
        # With the centre and no points to make up, the copier wins unless that centre stone is captured.
        self.holds_centre = self._centre is not None and bool(theirs & grid.bit[self._centre]) and self._lead >= -0.5
        uncopied = sum(bool(own & grid.bit[p]) and not theirs & grid.bit[_image(grid, p)] for p in self._within(3))
        self._keenness = 1 / max(uncopied * (uncopied + 1) / 2, 1)  # a lopsided centre ends the copying by itself

    @classmethod
    def detect(cls, root: Position) -> "Mirror | None":
        """A model of the opponent, if they have been mirroring. Otherwise None."""
        copies = _copies_by_opponent(root)
        recent = [0.75**age for age in range(len(copies))]
        lately = sum(weight for weight, copied in zip(recent, copies, strict=True) if copied)
        is_habit = sum(copies) >= _LEAST_COPIES + len(copies) / 2 and lately >= 0.45 * sum(recent)
        return cls(root) if is_habit and copies[0] else None

    @staticmethod
    def params(params: SearchParams) -> SearchParams:
        """The settings without those that discount a bad move. The copy is often bad, and will be played anyway."""
        return replace(params, use_noise_pruning=False, value_weight_exponent=0.0, subtree_value_bias_factor=0.0)

    def steering(self, node: Node) -> Steering | None:
        """What changes a node's priors and utilities. None once the line has left the copying."""
        return partial(self._steer, node, self._boosts(node)) if self._still_copying(node.position) else None

    def boosted(self, node: Node, priors: Policy) -> Policy:
        if self._still_copying(node.position):
            priors = priors.copy()
            for move, boost in self._boosts(node).items():
                if priors[move] >= 0:
                    priors[move] += (1 - priors[move]) * boost
        return priors

    def reappraised(self, position: Position, evaluation: Evaluation) -> Evaluation:
        """Count the fate of the centre stone as deciding the game, which the network does not know."""
        ownership = evaluation.white_ownership
        if not self.holds_centre or ownership is None or not self._still_copying(position, but_for_last=4):
            return evaluation
        decided = evaluation.white_win + evaluation.white_loss
        balance = 0.999999 * (evaluation.white_win - evaluation.white_loss) / (decided + 1e-10)
        balance = tanh(atanh(balance) + (0.7 if self._keenness == 1 else 0.3) * float(ownership[self._centre]))
        return replace(evaluation, white_win=decided * (1 + balance) / 2, white_loss=decided * (1 - balance) / 2)

    def _boosts(self, node: Node) -> dict[Point, float]:
        """How far each move's prior goes towards 1."""
        position = node.position
        if position.to_play is self._root.to_play:
            boosts = dict.fromkeys((*self._near_middle, *self._centre_liberties(position)), 0.05)
            boosts |= dict.fromkeys(self._middle, 0.3)
        else:
            copy = self._copy_in(node)
            boosts = {} if copy is None else {copy: 3.0 if self.holds_centre else 1.0}
        fading = 1 + sqrt(max(position.turn - self._root.turn, 0))  # a reused node may date from a shorter line
        return {move: boost / fading for move, boost in boosts.items()}

    def _steer(
        self,
        node: Node,
        boosts: dict[Point, float],
        move: Point,
        edge: Edge | None,
        weight: float,
        prior: float,
        utility: float,
    ) -> tuple[float, float]:
        if edge is None or move not in boosts:
            return prior + (1 - prior) * boosts.get(move, 0), utility
        share = weight / (node.child_weight + 1e-10)
        openness = max(0.3, 1 - 0.7 * node.utility**2) * self._keenness  # a decided game needs less of a push
        if node.position.to_play is not self._root.to_play:
            wanted = self._keenness * (0.75 if self.holds_centre else 0.5 if self._lead >= 0 else 0.1)
            wanted *= 0.35 if move == PASS else 1
            utility += _FORCED if share < wanted / 3 else 0.4 * openness if share < wanted else 0
        elif self.holds_centre and move in (liberties := self._centre_liberties(node.position)):
            utility += _FORCED if share < 0.1 / len(liberties) else 0.75 * openness / (1 + len(liberties))
        elif move == self._centre and share < 0.06:
            utility += _FORCED
        return prior + (1 - prior) * boosts[move], utility

    def _copy_in(self, node: Node) -> Point | None:
        """The move that copies the last one, or a pass where that is illegal."""
        last = node.position.move
        if last is None or last == PASS or node.evaluation is None:
            return None
        copy = _image(self._grid, last)
        return copy if node.evaluation.policy[copy] >= 0 else PASS

    def _centre_liberties(self, position: Position) -> list[Point]:
        board, grid = position.board, self._grid
        _, theirs = board.sides(self._root.to_play)
        stone = 0 if self._centre is None else grid.bit[self._centre] & theirs
        return grid.points_in(grid.neighbours(grid.flood(stone, theirs)) & board.empty)

    def _still_copying(self, position: Position, but_for_last: int = 0) -> bool:
        for later, earlier in pairwise(position.history()):
            if earlier.turn <= self._root.turn:
                break
            is_judged = later.to_play is self._root.to_play and later.turn <= position.turn - but_for_last
            if is_judged and not _is_copy(later, earlier):
                return False
        return True

    def _within(self, distance: int) -> list[Point]:
        """The one, two or four middle points, and those up to this far around them."""
        grid = self._grid
        columns, rows = (
            range(max((side - 1) // 2 - distance, 0), min(side // 2 + distance + 1, side))
            for side in (grid.width, grid.height)
        )
        return [grid.point(column, row) for row in rows for column in columns]


def _image(grid: Grid, move: Point) -> Point:
    return PASS if move == PASS else grid.area - 1 - move


def _is_copy(later: Position, earlier: Position) -> bool:
    return earlier.move is not None and later.move == _image(later.board.grid, earlier.move)


def _copies_by_opponent(root: Position) -> list[bool]:
    """For each of the opponent's replies, the latest first, whether it was a copy."""
    pairs = pairwise(root.history())
    return [_is_copy(later, earlier) for later, earlier in pairs if later.to_play is root.to_play and earlier.previous]


def _copier_lead(root: Position) -> float:
    """The copier's margin if the board ends up symmetric."""
    rules, handicap = root.rules, root.handicap
    black = -rules.komi - rules.white_handicap_bonus.points_for(handicap)
    if rules.scoring is Scoring.AREA:
        extra_stones = max(handicap - 1, 0)
        black += extra_stones + (root.board.grid.area + extra_stones) % 2
    return -black if root.to_play is BLACK else black
