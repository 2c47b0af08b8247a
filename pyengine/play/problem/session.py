"""Problems as the page has them, on the whole board."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pyengine.engine import AsyncEngine
from pyengine.go import PASS, Board, Game, Point, Points, Position
from pyengine.inference.backend import InferenceError
from pyengine.lineup import Need
from pyengine.play.problem.comparison import Verdict
from pyengine.play.problem.judge import Answer, ProblemJudge
from pyengine.play.problem.stage import Cut, Stage, may_run
from pyengine.play.problem.stakes import Stakes

# A clear case takes half of this time. See "Accuracy" in docs/problems.md for what the visits buy.
_NEED = Need(visits=60, seconds=10)
_PATIENCE = 5.0  # seconds, for a stronger network to open
_FEWEST_VISITS = 40  # with fewer, a move's reading is little more than the network's first look
_MOST_VISITS = 2000  # with a quick network the time goes to Python, which the network's speed leaves out
_WHOLE_BOARD = 19 * 19

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Staged:
    """A problem on its small board."""

    key: Hashable
    engine: AsyncEngine
    cut: Cut
    wall: Board
    judge: ProblemJudge

    def board(self, position: Position) -> Board:
        return self.cut.board(position.board, self.wall)


class ProblemSession:
    """Judges problems on the whole board. It remembers the last, so that a further try at it is quick.

    A game starts at the problem, with the solver to move. `solution` is the author's line, if there is one. `speed`,
    in evaluations a second on 19x19, replaces the network's measured speed, so that verdicts can be repeated.
    """

    def __init__(self, engine: AsyncEngine, speed: float | None = None) -> None:
        self._lineup = engine.lineup
        self._speed = speed
        self._last: _Staged | None = None

    async def answer(self, game: Game, region: Points, solution: Sequence[Point] = ()) -> Answer:
        """Judge the game's last move, which is the solver's."""
        if not _has_stones(game, region):
            return Answer(Verdict.UNSURE, await self._likeliest_move(game.position, region))

        async def ask(staged: _Staged) -> Answer:
            before = staged.board(game.positions[-2]) if len(game.moves) > 1 else None
            found = await staged.judge.answer(staged.board(game.position), before)
            return replace(found, reply=staged.cut.outward(found.reply))

        return await self._on_stage(game, region, solution, ask)

    async def hint(self, game: Game, region: Points, solution: Sequence[Point] = ()) -> Point:
        """The solver's best move now. A pass if none is seen to work."""

        async def ask(staged: _Staged) -> Point:
            return staged.cut.outward(await staged.judge.hint(staged.board(game.position)))

        return await self._on_stage(game, region, solution, ask) if _has_stones(game, region) else PASS

    async def _likeliest_move(self, position: Position, region: Points) -> Point:
        board = position.board
        view = await Stage(self._lineup.first.evaluator, region).look(board, position.to_play)
        points = board.grid.points_in(region & position.legal_points())
        return max(points, key=lambda point: view.policy[point], default=PASS)

    async def _on_stage(
        self, game: Game, region: Points, solution: Sequence[Point], ask: Callable[[_Staged], Awaitable[T]]
    ) -> T:
        """Ask with the strongest network that there is time for. If that one fails, the next takes over."""
        grid, start = game.grid, game.positions[0]
        played = grid.set_of([*solution, *(grid.parse(vertex) for _, vertex in game.moves)])
        cut = Cut.around(start.board, region, played)
        wall = cut.wall(start.board, played)
        key = (cut, wall.black, wall.white, start.board.black, start.board.white, start.to_play, region, *solution)
        while True:
            last = self._last if self._last and self._last.key == key else None
            engine = await self._engine_for(cut, last)
            try:
                if not (last and last.engine is engine):
                    self._last = last = _Staged(
                        key, engine, cut, *await self._set_up(engine, cut, wall, game, region, solution)
                    )
                return await ask(last)
            except InferenceError as error:
                if engine is self._lineup.first:
                    raise
                self._lineup.drop(engine, error)

    async def _engine_for(self, cut: Cut, last: _Staged | None) -> AsyncEngine:
        """A further try waits for no download, and changes its network only for a stronger one."""
        chosen = (await self._lineup.choose(_NEED, cut.grid.area, 0 if last else _PATIENCE)).engine
        engines = self._lineup.engines
        return max(chosen, last.engine, key=engines.index) if last and last.engine in engines else chosen

    async def _set_up(
        self, engine: AsyncEngine, cut: Cut, wall: Board, game: Game, region: Points, solution: Sequence[Point]
    ) -> tuple[Board, ProblemJudge]:
        """The judge, and the wall that it reads with. There is none if it would stop stones from running away."""
        start, solved = game.positions[0], _after(game.positions[0], solution)

        async def survey(exits: Points) -> tuple[Stage, Stakes]:
            stage, board = Stage(engine.evaluator, cut.inward(region) & wall.empty, exits), cut.board(start.board, wall)
            await stage.balance(board)
            return stage, await Stakes.survey(stage, board, start.to_play)

        stage, stakes = await survey(0)
        if may_run(cut.board(start.board), stakes.unsettled, exits := cut.open_sides(start.board)):
            wall = Board(cut.grid)
            stage, stakes = await survey(exits)
        # By now even a network that had not run has been timed.
        area = cut.grid.area
        speed = self._speed * _WHOLE_BOARD / area if self._speed else engine.evaluator.speed(area)
        visits = min(max(int(speed * _NEED.seconds), _FEWEST_VISITS), _MOST_VISITS) if speed else _NEED.visits
        return wall, ProblemJudge(stage, stakes, solved and cut.board(solved, wall), visits)


def _has_stones(game: Game, region: Points) -> bool:
    start = game.positions[0].board
    return bool((start.black | start.white) & region)


def _after(start: Position, solution: Sequence[Point]) -> Board | None:
    """Up to the solver's last move."""
    position = start
    for move in solution if len(solution) % 2 else solution[:-1]:
        position = position.play(move)
    return position.board if solution else None
