"""Whether the solver's moves still win a problem, and the opponent's answer to them."""

from dataclasses import dataclass

from pyengine.go import PASS, Board, Point
from pyengine.play.problem.comparison import Comparison, Fate, Verdict
from pyengine.play.problem.reading import Reading, ReadingEdge, ReadingNode
from pyengine.play.problem.stage import Stage
from pyengine.play.problem.stakes import Stakes

_EFFORTS = (0.5, 1.0)  # shares of an answer's visits. A clear case stops early
# The shares of each kind of reading. They overlap, so that an answer takes about as many evaluations as it has visits.
_SEEKING, _WEIGHING, _PASSING, _THREATENING = 0.45, 0.22, 0.06, 0.025
_RIVALS = 2  # how many of the most promising moves are read as deeply as the solver's
_BREADTH = 2.0  # of the exploration at a reading's first move: a solution or a refutation is seldom the obvious move
_BORROWED_PRIOR = 0.3  # for the opponent's best point, which is often the solver's too
_RESISTANCES = 4  # how many of the opponent's best moves are tried for a threat
_OBVIOUS_SHARE, _OBVIOUS_PRIOR = 0.9, 0.5  # of the gain, and of the policy
_AS_GOOD = 0.3  # values run from -1 to 1


@dataclass(frozen=True, slots=True)
class Answer:
    """A verdict, and the opponent's reply."""

    verdict: Verdict
    reply: Point = PASS
    is_ko: bool = False  # the solver is right, and a ko is the best there is


class ProblemJudge:
    """Judges the moves of one problem, with about so many visits for an answer.

    `solved` is the board after the author's solution, where there is one.
    """

    def __init__(self, stage: Stage, stakes: Stakes, solved: Board | None, visits: int) -> None:
        self._stakes, self._start, self._solved = stakes, stakes.board, solved
        self._solver, self._opponent = stakes.solver, stakes.solver.opponent
        self._visits = visits
        self._region = stage.region
        # In the strict reading the solver loses every ko, and in the lenient one wins it.
        self._strict = Reading(stage, stakes, self._opponent)
        self._lenient = Reading(stage, stakes, self._solver)

    async def answer(self, board: Board, before: Board | None) -> Answer:
        """Judge the move that the solver has just played, and reply to it. `before` is None for a first move."""
        found = await self._compare(board, before)
        verdict, is_ko = found.verdict(), found.is_ko(found.played)
        # A move that fails whoever wins the ko is best refuted without one.
        reading = self._lenient if verdict is Verdict.FAILED and self._strict.has_met_ko else self._strict
        node = await reading.read(board, self._opponent, 2)
        if verdict is not Verdict.ON_TRACK:
            return Answer(verdict, self._best_move(node))
        if is_ko:
            reply = self._best_move(node)
            has_begun = board.ko or board.play(self._opponent, reply).ko
            is_over = has_begun or reply == PASS or not await self._threatens(self._lenient, board, reply, found)
            return Answer(Verdict.SOLVED if is_over else verdict, reply, is_ko=True)
        reply = await self._resistance(node, found, before is None)
        return Answer(Verdict.SOLVED if reply == PASS else verdict, reply)

    async def hint(self, board: Board) -> Point:
        """The solver's best move. A pass if none is seen to work."""
        before = None if _has_same_stones(board, self._start) else board
        for effort in _EFFORTS:
            visits = effort * self._visits
            scores = {
                move: (await self._outcome(board.play(self._solver, move), _WEIGHING * visits)).score
                for move in await self._candidates(board, board, visits)
            }
            move = max(scores, key=scores.__getitem__, default=PASS)
            found = await self._compare_at(board.play(self._solver, move), before, visits)
            if found.is_clear:
                break
        return move if found.verdict() in (Verdict.ON_TRACK, Verdict.ONLY_KO) else PASS

    async def _compare(self, board: Board, before: Board | None) -> Comparison:
        for effort in _EFFORTS:
            if (found := await self._compare_at(board, before, effort * self._visits)).is_clear:
                break
        return found

    async def _compare_at(self, board: Board, before: Board | None, visits: float) -> Comparison:
        """Compare a move with the best that the start offers.

        Scores drift along a line, so a later move that falls a little short is compared with its own alternatives.
        """
        found = await self._among(board, self._start, self._solved, visits)
        if before and found.verdict() is not Verdict.ON_TRACK and found.keeps_most:
            return await self._among(board, before, None, visits)
        return found

    async def _among(self, board: Board, before: Board, solved: Board | None, visits: float) -> Comparison:
        """Compare a board with those after the best moves from `before`, and with the author's."""
        passed = await self._outcome(self._start.without_ko(), _PASSING * visits)
        await self._outcome(board, _WEIGHING * visits)  # its refutation is a candidate
        others = [before.play(self._solver, move) for move in await self._candidates(before, board, visits)]
        rivals = [
            await self._outcome(other, _WEIGHING * visits)
            for other in (*others, solved)
            if other and not _has_same_stones(other, board)
        ]
        played = await self._outcome(board, _WEIGHING * visits)
        rival = max([passed, *rivals], key=lambda outcome: outcome.score)
        best = max(played, rival, key=lambda outcome: outcome.score)
        swing, shortfall = (self._stakes.largest_swing(best.forecast, each.forecast) for each in (passed, played))
        return Comparison(played, rival, passed, swing, shortfall)

    async def _candidates(self, board: Board, played: Board, visits: float) -> list[Point]:
        """The solver's most promising moves. The opponent's replies to a pass, and on `played`, are tried early."""
        moves = []
        for reading in (self._strict, self._lenient):
            if reading is self._strict or self._strict.has_met_ko:
                for other in (board.without_ko(), played):
                    replies = await reading.read(other, self._opponent, 2)
                    shares = {edge.move: _BORROWED_PRIOR * edge.visits / replies.visits for edge in replies.edges}
                    await reading.suggest(board, self._solver, shares)
                root = await reading.read(board, self._solver, _SEEKING * visits, _BREADTH)
                moves += [edge.move for edge in self._playable(root)[: _RIVALS if reading is self._strict else 1]]
        return list(dict.fromkeys(moves))

    async def _outcome(self, board: Board, visits: float) -> Fate:
        strict = lenient = (await self._strict.read(board, self._opponent, visits, _BREADTH)).mean_forecast()
        if self._strict.has_met_ko:
            lenient = (await self._lenient.read(board, self._opponent, visits, _BREADTH)).mean_forecast()
        return Fate(self._stakes.score(strict), self._stakes.score(lenient), (strict + lenient) / 2)

    async def _resistance(self, node: ReadingNode, found: Comparison, is_first_move: bool) -> Point:
        """The opponent's best move that needs an answer. Later on, one whose answer is obvious is not worth playing."""
        for edge in self._playable(node)[:_RESISTANCES]:
            after = edge.child
            is_won = self._stakes.score(after.forecast) > found.passed.score + _OBVIOUS_SHARE * found.gain
            is_obvious = is_won and after.edges[0].prior > _OBVIOUS_PRIOR
            if (is_first_move or not is_obvious) and await self._threatens(self._strict, node.board, edge.move, found):
                return edge.move
        return PASS

    async def _threatens(self, reading: Reading, board: Board, move: Point, found: Comparison) -> bool:
        """Whether the solver, by ignoring a move, would lose most of what has been gained."""
        ignored = board.play(self._opponent, move).without_ko()
        node = await reading.read(ignored, self._opponent, _THREATENING * self._visits)
        return self._stakes.score(node.mean_forecast()) < (found.passed.score + found.played.lenient) / 2

    def _playable(self, node: ReadingNode) -> list[ReadingEdge]:
        """The stones that can be played on the reader's board, where nobody has a ko threat. The best first."""
        board = node.board
        return [edge for edge in node.ranked() if board.grid.bit[edge.move] & self._region & ~board.ko]

    def _best_move(self, node: ReadingNode) -> Point:
        """A stone shows more than a pass does, if it does as well."""
        least = node.ranked()[0].value - _AS_GOOD
        return next((edge.move for edge in self._playable(node) if edge.value > least), PASS)


def _has_same_stones(one: Board, other: Board) -> bool:
    return (one.black, one.white) == (other.black, other.white)
