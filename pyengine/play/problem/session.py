"""Problems as the page has them, on the whole board."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from pyengine.go import PASS, Board, Game, Point, Points, Position
from pyengine.inference.evaluator import Evaluator
from pyengine.play.problem.judge import Answer, ProblemJudge, Verdict, visits_for
from pyengine.play.problem.stage import CLOSE_MARGIN, WIDE_MARGIN, Cut, Stage, may_run
from pyengine.play.problem.stakes import find_stakes

_SURVEY_SHARE = 0.15  # of a reading's visits, for each of those that find the stakes


class ProblemSession:
    """Judges problems on the whole board. It remembers the last, so that a further try at it is quick.

    A game starts at the problem, with the solver to move. `solution` is the author's line, if there is one.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._last: tuple[Hashable, Cut, ProblemJudge | None] | None = None

    async def answer(self, game: Game, region: Points, solution: Sequence[Point] = ()) -> Answer:
        """Judge the game's last move, which is the solver's."""
        cut, judge = await self._judge_of(game, region, solution)
        if judge is None:
            return Answer(Verdict.UNSURE, await self._likeliest_move(game.position, region))
        found = await judge.answer(cut.board(game.position.board), len(game.moves) == 1)
        return replace(found, reply=cut.outward(found.reply))

    async def hint(self, game: Game, region: Points, solution: Sequence[Point] = ()) -> Point:
        """The solver's best move now. A pass if none is seen to work."""
        cut, judge = await self._judge_of(game, region, solution)
        return cut.outward(await judge.hint(cut.board(game.position.board))) if judge else PASS

    async def _likeliest_move(self, position: Position, region: Points) -> Point:
        board = position.board
        view = await Stage(self._evaluator, region).look(board, position.to_play)
        points = board.grid.points_in(region & position.legal_points())
        return max(points, key=lambda point: view.policy[point], default=PASS)

    async def _judge_of(self, game: Game, region: Points, solution: Sequence[Point]) -> tuple[Cut, ProblemJudge | None]:
        grid, start = game.grid, game.positions[0]
        played = grid.set_of([*solution, *(grid.parse(vertex) for _, vertex in game.moves)])
        close, wide = (Cut.around(start.board, region, played, margin) for margin in (CLOSE_MARGIN, WIDE_MARGIN))
        key = (close, start.board.black, start.board.white, start.to_play, region, *solution)
        if self._last and self._last[0] == key:
            return self._last[1:]
        solved = _after(start, solution)

        async def judge_on(cut: Cut, exits: Points) -> ProblemJudge | None:
            stage, board = Stage(self._evaluator, cut.inward(region), exits), cut.board(start.board)
            end = solved and cut.board(solved)
            await stage.balance(board)
            visits = int(_SURVEY_SHARE * visits_for(board))
            stakes = await find_stakes(stage, board, start.to_play, end, visits)
            return ProblemJudge(stage, board, end, stakes) if stakes else None

        cut, judge = close, await judge_on(close, 0)
        if judge is None or may_run(close.board(start.board), judge.stakes.stones, close.exits(region)):
            cut, judge = wide, await judge_on(wide, wide.exits(region))
        self._last = key, cut, judge
        return cut, judge


def _after(start: Position, solution: Sequence[Point]) -> Board | None:
    """Up to the solver's last move."""
    position = start
    for move in solution if len(solution) % 2 else solution[:-1]:
        position = position.play(move)
    return position.board if solution else None
