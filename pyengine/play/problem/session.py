"""A problem as the page has it, on the whole board. It is judged afresh unless it is the one that was last asked."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from pyengine.go import PASS, Board, Game, Point, Points, Position
from pyengine.inference.evaluator import Evaluator
from pyengine.play.problem.judge import Answer, Judge, Verdict
from pyengine.play.problem.stage import CLOSE_MARGIN, WIDE_MARGIN, Cut

_last: WeakKeyDictionary[Evaluator, tuple[Hashable, Cut, Judge | None]] = WeakKeyDictionary()


async def answer(evaluator: Evaluator, game: Game, region: Points, solution: Sequence[Point] = ()) -> Answer:
    """The game starts at the problem, and ends with a move of the solver's. `solution` is the author's line."""
    cut, judge = await _judge_of(evaluator, game, region, solution)
    if judge is None:
        return Answer(Verdict.UNSURE)
    found = await judge.answer(cut.board(game.position.board), len(game.moves) == 1)
    return replace(found, reply=cut.outward(found.reply))


async def hint(evaluator: Evaluator, game: Game, region: Points, solution: Sequence[Point] = ()) -> Point:
    """The solver's best move now. A pass if none is seen to work."""
    cut, judge = await _judge_of(evaluator, game, region, solution)
    board = game.position_for(game.positions[0].to_play).board
    return cut.outward(await judge.hint(cut.board(board))) if judge else PASS


async def _judge_of(
    evaluator: Evaluator, game: Game, region: Points, solution: Sequence[Point]
) -> tuple[Cut, Judge | None]:
    grid, start = game.grid, game.positions[0]
    played = grid.set_of([*solution, *(grid.parse(vertex) for _, vertex in game.moves)])
    close, wide = (Cut.around(start.board, region, played, margin) for margin in (CLOSE_MARGIN, WIDE_MARGIN))
    key = (close, start.board.black, start.board.white, start.to_play, region, *solution)
    if evaluator in _last and _last[evaluator][0] == key:
        return _last[evaluator][1:]
    solved = _after(start, solution)

    async def judge_on(cut: Cut) -> Judge | None:
        return await Judge.of(
            evaluator, cut.board(start.board), start.to_play, cut.inward(region), solved and cut.board(solved)
        )

    cut, judge = close, await judge_on(close)
    if wide != close and (judge is None or close.lets_out(close.board(start.board), judge.stakes.stones)):
        cut, judge = wide, await judge_on(wide)
    _last[evaluator] = key, cut, judge
    return cut, judge


def _after(start: Position, solution: Sequence[Point]) -> Board | None:
    """Up to the solver's last move."""
    position = start
    for move in solution[: len(solution) - (len(solution) % 2 == 0)]:
        position = position.play(move)
    return position.board if solution else None
