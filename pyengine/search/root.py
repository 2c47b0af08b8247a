"""What is different at the root: its priors, the moves not worth trying, and good manners at the end of a game.

The numbers in the ending bonus and in the noise are those of KataGo's searchhelpers.cpp.
"""

import random
from itertools import islice
from math import sqrt

import numpy as np

from pyengine.go import BLACK, PASS, Color, Point, Points, Position, life
from pyengine.model.batching import unpack
from pyengine.model.decoding import Evaluation, Policy
from pyengine.model.symmetry import distinct_symmetries, images
from pyengine.search.params import SearchParams

SURELY_OWNED = 0.95
_PASSES_THAT_SHOW_THE_GAME_IS_OVER = 4


class Root:
    """The root's own priors, the moves that it leaves out, and its ending bonus."""

    def __init__(
        self,
        position: Position,
        evaluation: Evaluation,
        human: Evaluation | None,
        params: SearchParams,
        avoided: list[Point],
        rng: random.Random,
    ) -> None:
        assert evaluation.white_ownership is not None
        self.position = position
        self.evaluation = evaluation
        self.human = human
        self.avoided = set(avoided)
        self._params = params
        sign = -1 if position.to_play is BLACK else 1
        self.own_ownership: list[float] = (sign * evaluation.white_ownership).tolist()
        self._pass_alive = life.pass_alive(position.board, suicide=position.rules.life_allows_suicide)
        self._ending_points: dict[Point, float] = {}

        self.priors = _priors(position, evaluation.policy, params, rng)
        self.symmetries = _symmetries_of(position) if params.root_symmetry_pruning else [0]
        self.excluded = self.avoided | self._mirror_images() | self._useless_moves()

    def searched_as(self, move: Point) -> Point | None:
        """The move itself, or the mirror image that is searched in its place. None if it is illegal or left out."""
        twins = [move] if move == PASS else images(self.position.board.grid)[self.symmetries, move].tolist()
        if move in self.avoided or self.priors[move] < 0:
            return None
        return next((twin for twin in twins if twin not in self.excluded), None)

    def ending_points(self, move: Point) -> float:
        """KataGo's ending bonus for a move, in points: fill dame before passing, and leave settled areas alone."""
        if move not in self._ending_points:
            self._ending_points[move] = -self._params.root_ending_bonus_points * self._bad_manners(move)
        return self._ending_points[move]

    def _bad_manners(self, move: Point) -> float:
        position, board = self.position, self.position.board
        if move == PASS:
            return 2 / 3 if not position.is_last_phase else 0.5 * position.rules_state.button_free
        ownership = self.own_ownership[move]
        if board.ko or abs(ownership) < SURELY_OWNED:
            return 0.0
        _, other = board.sides(position.to_play)
        enemies = board.grid.neighbours(board.grid.bit[move]) & other
        has_a_point = (position.is_last_phase and enemies & board.atari) if ownership < 0 else enemies
        if has_a_point or (ownership > 0 and self._connects_unsettled_chains(move)):
            return 0.0
        return (abs(ownership) - SURELY_OWNED) / (1 - SURELY_OWNED)

    def _connects_unsettled_chains(self, move: Point) -> bool:
        board, color = self.position.board, self.position.to_play
        own, _ = board.sides(color)
        stone = board.grid.bit[move]
        friends = board.grid.neighbours(stone) & own
        black_safe, white_safe = self._pass_alive
        if stone & (black_safe if color is BLACK else white_safe) or not friends & ~(black_safe | white_safe):
            return False
        return bool(friends & ~board.grid.flood(friends & -friends, own))

    def _mirror_images(self) -> set[Point]:
        """All but one of each set of symmetric moves. The one kept is nearest the mover's upper right, by custom."""
        if len(self.symmetries) == 1:
            return set()
        grid = self.position.board.grid
        image = images(grid)[self.symmetries].T.tolist()
        points = [grid.point(x, y) for x in reversed(range(grid.width)) for y in range(grid.height)]
        duplicates: set[Point] = set()
        for point in points if self.position.to_play is BLACK else reversed(points):
            if point not in duplicates and point not in self.avoided:
                duplicates |= set(image[point]) - {point}
        return duplicates

    def _useless_moves(self) -> set[Point]:
        """Once the opponent only passes, moves in pass-alive areas merely drag the game out."""
        their_last = islice(self.position.history(), 0, 2 * _PASSES_THAT_SHOW_THE_GAME_IS_OVER, 2)
        passes = sum(earlier.move == PASS for earlier in their_last)
        if passes < _PASSES_THAT_SHOW_THE_GAME_IS_OVER or not self._params.root_prune_useless_moves:
            return set()
        return set(self.position.board.grid.points_in(self._pass_alive[0] | self._pass_alive[1]))


def fade(position: Position, params: SearchParams, early: float, late: float) -> float:
    """A setting that starts at one value and nears another as the game goes on, sooner on a small board."""
    half_lives = position.turn / params.chosen_move_temperature_halflife * 19 / sqrt(position.board.grid.area)
    return float(late + (early - late) * 0.5**half_lives)


def _symmetries_of(position: Position) -> list[int]:
    if position.banned:
        return [0]
    board, rules_state, grid = position.board, position.rules_state, position.board.grid
    sets: list[Points] = [board.black, board.white, rules_state.guarded]
    if rules_state.settled:
        sets += rules_state.settled.sides(Color.BLACK)
    planes = unpack(grid, sets).reshape(len(sets), -1)
    return [each for each in distinct_symmetries(grid) if np.array_equal(planes[:, images(grid)[each, :PASS]], planes)]


def _priors(position: Position, policy: Policy, params: SearchParams, rng: random.Random) -> Policy:
    late = params.root_policy_temperature
    temperature = fade(position, params, params.root_policy_temperature_early or late, late)
    if temperature == 1 and not params.root_noise_enabled:
        return policy
    legal = policy >= 0
    shares = (policy[legal] / policy.max()).astype(np.float64) ** (1 / temperature)
    shares /= shares.sum()
    if params.root_noise_enabled:
        # Half of the noise is spread evenly, and half over the moves that stand out from the policy's long tail.
        logs = np.log(np.minimum(shares, 0.01) + 1e-20)
        standing_out = np.maximum(logs - logs.mean(), 0) + 1e-30
        alphas = (standing_out / standing_out.sum() + 1 / len(shares)) / 2
        noise = np.array([rng.gammavariate(a, 1) for a in alphas * params.root_dirichlet_noise_total_concentration])
        noise += 1e-300
        shares += params.root_dirichlet_noise_weight * (noise / noise.sum() - shares)
    priors = policy.copy()
    priors[legal] = shares
    return priors
