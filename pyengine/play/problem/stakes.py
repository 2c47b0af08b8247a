"""Which stones a problem is about: those whose fate depends on who plays first."""

from dataclasses import dataclass
from math import tanh

from pyengine.go import PASS, WHITE, Board, Color, Point, Points
from pyengine.model.tensors import Floats
from pyengine.play.problem.reading import Reading, ReadingNode, Worth
from pyengine.play.problem.stage import Stage

_SWING = 1.0  # of ownership, which runs from -1 to 1
_LESSER_SIDE = 0.5  # a side with fewer stones at stake than this share of the other's only sacrifices them
_FREE_MOVES_TRIED = 3
_LEAST_SCALE = 4  # stones


@dataclass(frozen=True, slots=True)
class Stakes:
    """The stones whose fate decides a problem."""

    solver: Color
    stones: Points
    sides: list[list[Point]]  # the same stones: those to save or those to kill, or in a capturing race both

    def worth(self, white_ownership: Floats) -> float:
        """How the stakes stand, for White. In a race the solver needs both sides, so seki is no win."""
        sign = 1 if self.solver is WHITE else -1
        return sign * min(sign * float(white_ownership[points].sum()) / len(points) for points in self.sides)


async def find_stakes(stage: Stage, board: Board, solver: Color, solved: Board | None, visits: int) -> Stakes | None:
    """Find the stones that a problem is about.

    Compares how short readings end if the solver starts, or plays as in `solved`, and if the opponent does.
    """
    grid, stones = board.grid, (board.black | board.white) & stage.region
    if not stones:
        return None
    sign = 1 if solver is WHITE else -1
    worth = await _worth_of_all(stage, board, stones)
    readings = {color: Reading(stage, stones, worth, color) for color in Color}

    async def read(start: Board, to_play: Color, favoured: Color, budget: int = visits) -> ReadingNode:
        return await readings[favoured].read(start, to_play, lambda root: root.visits >= budget)

    def swung(best: ReadingNode, worst: ReadingNode) -> Points:
        swing = sign * (best.final_ownership() - worst.final_ownership())
        chains = (chain & stones for side in board.sides(solver) for chain in grid.split(side, stones))
        return sum(chain for chain in chains if swing[grid.points_in(chain)].mean() > _SWING)

    best = await (read(solved, solver.opponent, solver) if solved else read(board, solver, solver))
    worst = await read(board, solver.opponent, solver.opponent)
    found = swung(best, worst)
    # A short reading misses a hard first move, and sees one stone at stake at most. Two moves in a row show the rest.
    for rank in range(_FREE_MOVES_TRIED):
        for root in (worst,) if solved else (best, worst):
            moves = [edge.move for edge in root.ranked() if edge.move != PASS]
            if found.bit_count() < (1 if stage.exits else 2) and rank < len(moves):
                color = root.to_play
                twice = await read(board.play(color, moves[rank]).without_ko(), color, color, visits // 4)
                more = swung(twice, worst) if color is solver else swung(best, twice)
                found |= more & next((side for side in board.sides(solver) if side & found), more)
    if not found:
        return None
    sides = [found & side for side in board.sides(solver)]
    sides = [side for side in sides if side.bit_count() >= _LESSER_SIDE * max(map(int.bit_count, sides))]
    return Stakes(solver, sum(sides), [grid.points_in(side) for side in sides])


async def _worth_of_all(stage: Stage, board: Board, stones: Points) -> Worth:
    """While nothing is known, every stone counts, on the scale of the smaller side."""
    points = board.grid.points_in(stones)
    scale = 1.5 * max(min((stones & side).bit_count() for side in (board.black, board.white)), _LEAST_SCALE)
    even = sum([float((await stage.look(board, color)).white_ownership[points].sum()) for color in Color]) / 2
    return lambda white_ownership: tanh((float(white_ownership[points].sum()) - even) / scale)
