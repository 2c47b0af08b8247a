"""One game's player: it chooses moves in good time, and remembers how the game has been going."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from math import ceil, inf
from time import monotonic

from pyengine.engine import AsyncEngine, Reports
from pyengine.go import PASS, WHITE, Color, Game, Point, Position
from pyengine.play import handicap, passing
from pyengine.play.params import PlayParams, PlaySettings
from pyengine.play.referee import Referee, dead_by_ownership
from pyengine.play.reflex import reflex_move
from pyengine.play.resignation import should_resign
from pyengine.search.analysis import Outlook
from pyengine.search.clock import Allowance, Clock
from pyengine.search.driver import Plan, Search
from pyengine.search.params import Limits
from pyengine.search.restrictions import Restrictions

_USUAL_SECONDS = 5.0  # with neither a clock nor a limit
_SEARCH_SHARE_BEFORE_PASS = 0.6  # of the time; the rest is for judging whether to pass
_WINNING_STREAK = 3


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """A request for a move."""

    game: Game
    color: Color
    settings: PlaySettings
    clock: Clock | None
    started: float  # by `monotonic`
    captures_dead_stones: bool = False  # the players disagreed about them
    keeps_ownership: bool = False
    restrictions: Restrictions = field(default_factory=Restrictions)
    watch: Callable[[Search], Reports | None] = lambda _: None


@dataclass(slots=True)
class Decision:
    """A chosen move or a resignation, and the search behind it."""

    move: Point
    resigns: bool = False
    search: Search | None = None  # none if time ran out before the network's first answer


class Player:
    """Chooses one game's moves, within the clock, and keeps its tree from one to the next."""

    def __init__(self, engine: Callable[[], Awaitable[AsyncEngine]], rng: random.Random) -> None:
        self._engine = engine
        self._random = rng
        self._outlooks: list[Outlook] = []
        self._white_doubling = 0.0
        self._last_plan: Plan | None = None

    async def decide(self, turn: MoveRequest) -> Decision:
        """Choose a move. It never outlasts the clock, however slow the network is, and leaves the game as it is."""
        game, params = turn.game, turn.settings.params
        allowance = turn.clock.allowance(game.position.board, params.lag_buffer) if turn.clock else Allowance(inf, inf)
        aim, deadline = (turn.started + seconds for seconds in allowance)
        search = None
        with suppress(TimeoutError):
            async with _until(deadline):
                engine = await self._engine()
                search = self._new_search(engine, turn)
                limits = self._limits(search, turn, aim)
                await engine.run(search, limits, reports=turn.watch(search), keep_tree=True)
        if not (search and search.has_result):
            return Decision(_move_at_once(turn, search))

        self._outlooks.append(search.outlook())
        resigns = not turn.captures_dead_stones and should_resign(game, turn.color, self._outlooks, params)
        decision = Decision(search.choose_move(), resigns, search)
        if not resigns:
            # To pass too early in a dispute loses the game, so that is worth the clock's reserve.
            with suppress(TimeoutError):
                async with _until(deadline if turn.captures_dead_stones else aim):
                    await self._end_properly(decision, search, turn, Referee(engine, turn.settings.search))
        if delay := self._delay(search, decision.move, params):
            await asyncio.sleep(max(min(delay, aim - monotonic()), 0))
        return decision

    async def ponder(self, game: Game, settings: PlaySettings) -> None:
        """Grow the tree that the next `decide` starts from, until a limit or until cancelled."""
        engine = await self._engine()
        position = engine.as_network_sees(game, settings.search).position
        last = self._last_plan or Plan(settings.search, position.to_play.opponent)
        plan = self._plan(settings, last.player, last.keeps_ownership, Restrictions())
        search = engine.new_search(position, plan, reuse_tree=True)
        await engine.run(search, settings.params.pondering_limits, keep_tree=True)

    def _new_search(self, engine: AsyncEngine, turn: MoveRequest) -> Search:
        settings, game = turn.settings, engine.as_network_sees(turn.game, turn.settings.search)
        if turn.captures_dead_stones:
            game = game.with_rules(replace(game.rules, friendly_pass_ok=False))
        position = game.position_for(turn.color)
        white_win_loss = 2 * self._outlooks[-1].white_winrate - 1 if self._outlooks else None
        per_point = settings.params.dynamic_playout_doubling_advantage_cap_per_opp_lead
        self._white_doubling = handicap.white_doubling(game, per_point, self._white_doubling, white_win_loss)
        self._last_plan = self._plan(settings, turn.color, turn.keeps_ownership, turn.restrictions)
        return engine.new_search(position, self._last_plan, reuse_tree=True)

    def _limits(self, search: Search, turn: MoveRequest, aim: float) -> Limits:
        """This move's share of the settings' limits and of the clock, which the search is also told to keep."""
        settings, position = turn.settings, search.position
        factor = _factor_after_passes(position, settings.params) * self._factor_when_winning(turn.color, settings)
        limits = Limits(max_time=_USUAL_SECONDS) if settings.limits == Limits() and not turn.clock else settings.limits
        on_clock = max(aim - monotonic(), 0)
        if turn.captures_dead_stones or passing.may_pass_in_return(position, settings.params):
            on_clock *= _SEARCH_SHARE_BEFORE_PASS
        search.hurry_at(monotonic() + on_clock)
        visits, playouts = (max(ceil(factor * count), 1) for count in (limits.max_visits, limits.max_playouts))
        return Limits(visits, playouts, factor * min(limits.max_time, on_clock))

    def _plan(self, settings: PlaySettings, color: Color, keeps_ownership: bool, restrictions: Restrictions) -> Plan:
        params = settings.search
        if not settings.doubling_is_fixed:
            doubling = self._white_doubling
            params = replace(params, playout_doubling_advantage=doubling, playout_doubling_advantage_pla=WHITE)
        return Plan(params, color, keeps_ownership, restrictions)

    @staticmethod
    async def _end_properly(decision: Decision, search: Search, turn: MoveRequest, referee: Referee) -> None:
        """Turn a needless move into a pass, or a premature pass into a capture."""
        position, params = search.position, turn.settings.params
        avoided = turn.restrictions.avoided(turn.color, 0)
        if decision.move != PASS:
            if not turn.captures_dead_stones and PASS not in avoided and passing.may_pass_in_return(position, params):
                visits = 8 + min(search.visits // 10, 1000)
                if await passing.is_needless(decision.move, position, referee, visits):
                    decision.move = PASS
        elif turn.captures_dead_stones or passing.must_clean_up(position, params):
            if (move := passing.cleanup_move(position)) not in avoided:
                decision.move = move
            if decision.move == PASS and turn.captures_dead_stones:
                dead = dead_by_ownership(position.board, await referee.white_ownership(position))
                decision.move = passing.capturing_move(position, dead, search.policy)

    def _factor_when_winning(self, color: Color, settings: PlaySettings) -> float:
        """Falls from 1 at the threshold to the setting's value at a sure win."""
        recent, threshold = self._outlooks[-_WINNING_STREAK:], settings.params.search_factor_when_winning_threshold
        span = settings.search.win_loss_utility_factor - threshold
        if len(recent) < _WINNING_STREAK or span <= 0:
            return 1.0
        sureness = (min(2 * outlook.winrate_for(color) - 1 for outlook in recent) - threshold) / span
        return 1 - min(max(sureness, 0), 1) * (1 - settings.params.search_factor_when_winning)

    def _delay(self, search: Search, move: Point, params: PlayParams) -> float:
        """A pause to seem human, longer before a less obvious move."""
        if not params.delay_move_scale:
            return 0.0
        mean = params.delay_move_scale / 2 / (max(search.policy.item(move), 0) + 0.1)
        return min(self._random.gammavariate(2, mean / 2), params.delay_move_max)


def _move_at_once(turn: MoveRequest, search: Search | None) -> Point:
    """What an earlier search made of this position, if it came this far."""
    position = turn.game.position_for(turn.color)
    allowed = position.legal_points() & ~position.board.grid.set_of(turn.restrictions.avoided(turn.color, 0))
    edges = search.tree.root.edges if search else ()
    known = [edge for edge in edges if position.board.grid.bit[edge.move] & allowed]
    return max(known, key=lambda edge: edge.visits).move if known else reflex_move(position, allowed)


def _factor_after_passes(position: Position, params: PlayParams) -> float:
    their_last = [earlier.move for earlier in islice(position.history(), 0, 3, 2)]
    if their_last[0] != PASS:
        return 1.0
    return params.search_factor_after_two_pass if their_last == [PASS, PASS] else params.search_factor_after_one_pass


def _until(moment: float) -> asyncio.Timeout:
    return asyncio.timeout(None if moment == inf else moment - monotonic())
