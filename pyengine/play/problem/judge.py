"""Whether the solver's moves still win a problem, and the opponent's answer to them."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from pyengine.go import PASS, Board, Color, Point
from pyengine.play.problem.reading import Reading, ReadingEdge, ReadingNode
from pyengine.play.problem.stage import Stage
from pyengine.play.problem.stakes import Stakes

_POINTS_READ = 70_000  # a reading's visits times the board's area, by which a visit's time goes
_FEWEST_VISITS, _MOST_VISITS = 250, 900
_SURE = 0.3  # values run from -1 to 1
_LEAST_NEED = 0.1
_SEEKING = 1.3
_RESISTANCES = 4  # how many of the opponent's best moves are tried for a threat
_OBVIOUS_VALUE, _OBVIOUS_PRIOR = 0.85, 0.5


class Verdict(StrEnum):
    """How a problem stands after the solver's move."""

    ON_TRACK = "on-track"
    SOLVED = "solved"
    ONLY_KO = "only-ko"
    FAILED = "failed"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Answer:
    """A verdict, and the opponent's reply."""

    verdict: Verdict
    reply: Point = PASS
    is_ko: bool = False  # the solver is right, and a ko is the best there is


class _Result(Enum):
    """For the solver."""

    LOSS = 0
    KO = 1
    WIN = 2


class ProblemJudge:
    """Judges the moves of one problem. `solved` is the board after the author's solution, where there is one."""

    def __init__(self, stage: Stage, start: Board, solved: Board | None, stakes: Stakes) -> None:
        self.stakes = stakes
        self._start, self._solved = start, solved
        self._solver, self._opponent = stakes.solver, stakes.solver.opponent
        self._visits = visits_for(start)
        self._region = stage.region
        # In the strict reading the solver loses every ko, and in the lenient one wins it.
        self._strict = Reading(stage, stakes.stones, stakes.worth, self._opponent)
        self._lenient = Reading(stage, stakes.stones, stakes.worth, self._solver)

    async def answer(self, board: Board, is_first_move: bool) -> Answer:
        """Judge the move that the solver has just played, and reply to it."""
        result, node = await self._result(board, self._opponent)
        verdict = await self._verdict_on(result)
        if verdict is not Verdict.ON_TRACK:
            return Answer(verdict, self._best_move(node))
        if result is _Result.KO:
            reply = self._best_move(node)
            has_begun = board.ko or board.play(self._opponent, reply).ko
            is_over = has_begun or reply == PASS or not await self._threatens(self._lenient, board, reply)
            return Answer(Verdict.SOLVED if is_over else verdict, reply, is_ko=True)
        reply = await self._resistance(node, is_first_move)
        return Answer(Verdict.SOLVED if reply == PASS else verdict, reply)

    async def hint(self, board: Board) -> Point:
        """The solver's best move. A pass if none is seen to work."""
        for reading in (self._strict, self._lenient):
            if (node := await self._seek(reading, board)).value > _SURE:
                return self._best_move(node)
        return PASS

    async def _verdict_on(self, result: _Result | None) -> Verdict:
        """A result is good or bad only beside the best that the start offers, and beside what a pass would get."""
        if result is _Result.LOSS:
            return Verdict.FAILED if await self._can_win(self._lenient) else Verdict.UNSURE
        if result is None:
            return Verdict.UNSURE
        if result is _Result.KO and await self._can_win(self._strict):
            return Verdict.ONLY_KO
        unplayed = await self._read(
            self._strict if result is _Result.WIN else self._lenient, self._start, self._opponent, 0.5
        )
        if unplayed.value_for(self._solver) < _SURE:
            return Verdict.ON_TRACK
        return Verdict.ONLY_KO if result is _Result.KO else Verdict.UNSURE

    async def _can_win(self, reading: Reading) -> bool:
        if self._solved:
            result, _ = await self._result(self._solved, self._opponent, 0.5)
            if result in (_Result.WIN, _Result.KO):
                return result is _Result.WIN or reading is self._lenient
        return (await self._seek(reading, self._start)).value > _SURE

    async def _result(self, board: Board, to_play: Color, effort: float = 1) -> tuple[_Result | None, ReadingNode]:
        """None if in doubt. With it, the reading in which the opponent's best move brings that result about."""
        strict = await self._read(self._strict, board, to_play, effort)
        if strict.value_for(self._solver) > _SURE:
            return _Result.WIN, strict
        lenient = await self._read(self._lenient, board, to_play, effort)
        if lenient.value_for(self._solver) < -_SURE:
            return _Result.LOSS, lenient
        without, with_threats = strict.value_for(self._solver), lenient.value_for(self._solver)
        is_ko = without < 0 and with_threats > max(_SURE, without + 2 * _SURE)
        return _Result.KO if is_ko else None, strict

    async def _resistance(self, node: ReadingNode, is_first_move: bool) -> Point:
        """The opponent's best move that needs an answer. Later on, one whose answer is obvious is not worth playing."""
        for edge in self._playable(node)[:_RESISTANCES]:
            after = edge.child
            is_obvious = after.guess > _OBVIOUS_VALUE and after.edges[0].prior > _OBVIOUS_PRIOR
            if (is_first_move or not is_obvious) and await self._threatens(self._strict, node.board, edge.move):
                return edge.move
        return PASS

    async def _threatens(self, reading: Reading, board: Board, move: Point) -> bool:
        ignored = board.play(self._opponent, move).without_ko()
        return (await self._read(reading, ignored, self._opponent, 0.12)).value > 0

    async def _read(self, reading: Reading, board: Board, to_play: Color, effort: float) -> ReadingNode:
        visits = effort * self._visits
        return await reading.read(board, to_play, lambda root: root.visits >= visits * _need(abs(root.value)))

    async def _seek(self, reading: Reading, board: Board) -> ReadingNode:
        """A problem has a solution, so a reading that has found none goes on for longer."""

        def is_enough(root: ReadingNode) -> bool:
            return root.visits >= self._visits * (_need(root.value) if root.value > _SURE else _SEEKING)

        return await reading.read(board, self._solver, is_enough)

    def _playable(self, node: ReadingNode) -> list[ReadingEdge]:
        """The stones that can be played on the reader's board, where nobody has a ko threat. The best first."""
        board = node.board
        return [edge for edge in node.ranked() if board.grid.bit[edge.move] & self._region & ~board.ko]

    def _best_move(self, node: ReadingNode) -> Point:
        """A stone shows more than a pass does, if it does as well."""
        least = node.ranked()[0].value - _SURE
        return next((edge.move for edge in self._playable(node) if edge.value > least), PASS)


def visits_for(board: Board) -> int:
    """The visits that one reading of this board gets."""
    return min(max(_POINTS_READ // board.grid.area, _FEWEST_VISITS), _MOST_VISITS)


def _need(certainty: float) -> float:
    """The share of its visits after which a reading may stop."""
    return min(_LEAST_NEED + 1.6 * (1 - certainty), 1)
