"""The score and the dead stones, where the rules leave them to the players' judgement.

The thresholds for a living chain are those of KataGo's playutils.cpp.
"""

from dataclasses import replace
from itertools import islice
from math import copysign, floor
from typing import NamedTuple

from pyengine.engine import AsyncEngine
from pyengine.go import PASS, Board, Color, Game, Points, Position, Scoring, Status
from pyengine.go.counting import count_game
from pyengine.go.rules import MAX_KOMI
from pyengine.search.analysis import Analysis, Outlook
from pyengine.search.driver import Plan
from pyengine.search.params import Limits, SearchParams
from pyengine.search.report import Detail

_SCORE_VISITS = 50
_STATUS_VISITS = 100
_LIVING_MEAN = 0.2  # a living chain's ownership is above this on average,
_LIVING_LEAST = -0.6  # and above this on every stone
_KOMI_STEPS = (1, 2, 4, 8, 16, 32)
_NOTHING_TO_GAIN = 0.75  # points between the count and the lead; under area scoring, one open dame makes it a whole one


class _FinalView(NamedTuple):
    """What the network makes of a board at which the players may have stopped."""

    dead: Points
    white_leads: list[float]  # with each player to move


class Referee:
    """Judges the score and the dead stones. Its short searches favour nobody, and leave the player's tree alone."""

    def __init__(self, engine: AsyncEngine, playing: SearchParams, most_visits: int | None = None) -> None:
        """`most_visits` is all that there is time for in judging the stones."""
        self._engine = engine
        self._status_visits = min(most_visits or _STATUS_VISITS, _STATUS_VISITS)
        self._params = SearchParams(
            num_search_threads=playing.num_search_threads,
            draw_equivalent_wins_for_white=playing.draw_equivalent_wins_for_white,
            fill_dame_before_pass=True,
            human_sl_profile=playing.human_sl_profile if engine.evaluator.header.takes_metadata else None,
            search_rand_seed=playing.search_rand_seed,
        )

    async def look(self, position: Position, visits: int, *, ownership: bool = False) -> Analysis:
        search = self._engine.new_search(position, Plan(self._params, position.to_play, ownership), reuse_tree=False)
        await self._engine.run(search, Limits(max_visits=visits))
        return search.report(Detail(ownership=ownership, max_candidates=0))

    async def white_ownership(self, position: Position, visits: int | None = None) -> list[float]:
        ownership = (await self.look(position, visits or self._status_visits, ownership=True)).ownership
        assert ownership is not None
        return ownership.white

    async def dead_stones(self, position: Position) -> Points:
        """The stones that players would agree are dead."""
        board = position.board
        if position.status is Status.NO_RESULT:
            return 0
        if _is_settled(position):
            count = position.count()
            return board.black & ~count.black | board.white & ~count.white
        if _both_passed(position):
            return (await self._judge_ending(position)).dead
        return dead_by_ownership(board, await self.white_ownership(position))

    async def white_margin(self, game: Game) -> float:
        """The count of a finished game. For any other, an estimate, as a margin that could occur.

        Many records leave out the last passes, so a game is also finished when neither player has anything to gain.
        """
        position = game.position
        if position.status is Status.NO_RESULT:
            return 0.0
        if _is_settled(position):
            return position.white_score()
        ending = await self._judge_ending(position)
        counted = count_game(position, ending.dead).white_margin
        if _both_passed(position) or all(abs(lead - counted) < _NOTHING_TO_GAIN for lead in ending.white_leads):
            return counted
        lead = game.rules.komi - await self._fair_komi(game)
        return float(round(lead)) if game.rules.can_draw else floor(lead) + 0.5

    async def _judge_ending(self, position: Position) -> _FinalView:
        """Judge the stones as players who have stopped would.

        Neither of them saw a move, so each is given the turn once. Komi makes the game even meanwhile, because a
        network that is far ahead lets groups die or live as if nothing depended on them.
        """
        board, rules = position.board, position.rules
        komi = _within_limit(round(rules.komi - (await self.look(position, 1)).outlook.white_lead))
        white_ownership, white_leads = [0.0] * board.grid.area, []
        for color in Color:
            even = Position.start(
                board, replace(rules, komi=komi), color, handicap=position.handicap, turn=position.turn
            )
            analysis = await self.look(even, max(self._status_visits // 2, 1), ownership=True)
            assert analysis.ownership is not None
            white_ownership = [sum(pair) for pair in zip(white_ownership, analysis.ownership.white, strict=True)]
            white_leads.append(analysis.outlook.white_lead + rules.komi - komi)
        dead = sum(
            chain
            for stones, sign in ((board.black, -1), (board.white, 1))
            for chain in board.grid.split(stones)
            if sign * sum(white_ownership[point] for point in board.grid.points_in(chain)) < 0
        )
        return _FinalView(dead, white_leads)

    async def _fair_komi(self, game: Game) -> float:
        """Networks misjudge a large lead by several points, but know well who wins a close game. So make it one."""
        outlooks: dict[float, Outlook] = {}

        async def outlook(komi: float) -> Outlook:
            komi = _within_limit(komi)
            if komi not in outlooks:
                position = game.with_rules(replace(game.rules, komi=komi)).position
                outlooks[komi] = (await self.look(position, _SCORE_VISITS)).outlook
            return outlooks[komi]

        async def white_edge(komi: float) -> float:
            return (await outlook(komi)).white_winrate - 0.5

        guess = game.rules.komi
        for _ in range(2):
            guess = round(2 * (guess - (await outlook(guess)).white_lead)) / 2
        direction = -copysign(1, await white_edge(guess))
        near = guess
        for step in _KOMI_STEPS:
            far = guess + direction * step
            if direction * await white_edge(far) >= 0:
                break
            near = far
        else:
            return guess
        while abs(far - near) > 0.5:
            middle = (near + far) / 2
            near, far = (near, middle) if direction * await white_edge(middle) >= 0 else (middle, far)
        near_gap, far_gap = abs(await white_edge(near)), abs(await white_edge(far))
        return near + (far - near) * near_gap / (near_gap + far_gap + 1e-9)


def dead_by_ownership(board: Board, white_ownership: list[float]) -> Points:
    """The stones that lie in the opponent's expected territory."""
    grid, dead = board.grid, 0
    for stones, sign in ((board.black, -1), (board.white, 1)):
        for chain in grid.split(stones):
            owned = [sign * white_ownership[point] for point in grid.points_in(chain)]
            if sum(owned) <= _LIVING_MEAN * len(owned) or min(owned) <= _LIVING_LEAST:
                dead |= chain
    return dead


def _both_passed(position: Position) -> bool:
    return position.is_over or [each.move for each in islice(position.history(), 2)] == [PASS, PASS]


def _within_limit(komi: float) -> float:
    return min(max(komi, -MAX_KOMI), MAX_KOMI)


def _is_settled(position: Position) -> bool:
    """Whether the game is over, with no dead stones left to agree on."""
    return position.is_over and not (position.rules.scoring is Scoring.AREA and position.rules.friendly_pass_ok)
