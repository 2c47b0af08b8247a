"""What a problem is played for: its stones, and how a position is scored by their fate."""

from dataclasses import dataclass
from math import tanh

from pyengine.go import WHITE, Board, Color, Points
from pyengine.model.tensors import Floats
from pyengine.play.problem.stage import Stage

_LEAD_SHARE = 0.25  # of a score. Without the lead, a cut or an endgame tesuji would be worth nothing
_LEAST_SCALE = 6.0  # points. A first look that sees less at stake than this has missed the problem
_SCALE_SHARE = 0.75  # of the swing between the players' first looks
_UNSETTLED_SWING, _SAFE_OWNERSHIP = 0.3, 0.6  # ownership runs from -1 to 1


@dataclass(frozen=True, slots=True)
class Stakes:
    """The stones of a problem, whose ownership scores a position."""

    board: Board  # at the start
    solver: Color
    stones: Points
    unsettled: Points  # those that may die, around which moves are tried
    weights: Floats  # from a forecast to the score for White
    even: float  # the score for White that is halfway between the players' first looks
    scale: float

    @classmethod
    async def survey(cls, stage: Stage, board: Board, solver: Color) -> "Stakes":
        """Go by the network's first look at the start, with each player to move."""
        grid, stones = board.grid, (board.black | board.white) & stage.region
        first, second = [(await stage.look(board, color)).forecast for color in Color]
        points = grid.points_in(stones)
        weights = 0 * first
        weights[points], weights[-1] = 1 - _LEAD_SHARE, _LEAD_SHARE
        unsettled = grid.set_of(
            point
            for point in points
            if abs(first[point] - second[point]) > _UNSETTLED_SWING
            or (first[point] + second[point]) / 2 * _sign(board.color_at(point)) < _SAFE_OWNERSHIP
        )
        even, swing = float(weights @ (first + second)) / 2, abs(float(weights @ (first - second)))
        return cls(board, solver, stones, unsettled or stones, weights, even, max(_SCALE_SHARE * swing, _LEAST_SCALE))

    def worth(self, forecast: Floats) -> float:
        """The search's value for White, from -1 to 1."""
        return tanh((float(self.weights @ forecast) - self.even) / self.scale)

    def score(self, forecast: Floats) -> float:
        """The solver's score, in points. A stone that is saved or killed is worth about two."""
        return _sign(self.solver) * (float(self.weights @ forecast) - self.even)

    def largest_swing(self, better: Floats, worse: Floats) -> float:
        """The most by which a chain's ownership is more the solver's in one forecast than in another, up to 2."""
        grid, swing = self.board.grid, _sign(self.solver) * (better - worse)
        chains = (chain for side in self.board.sides(self.solver) for chain in grid.split(side, self.stones))
        return max(float(swing[grid.points_in(chain)].mean()) for chain in chains)


def _sign(color: Color | None) -> int:
    return 1 if color is WHITE else -1
