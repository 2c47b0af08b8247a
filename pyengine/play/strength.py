"""An opponent for people: levels from a beginner's to the network's own, or a rank if a human-style network is loaded.

A weak level gives away points on purpose. It draws how many to lose, and plays the natural-looking move that loses
about that many. So a level means much the same with any network, and its mistakes are of the kind that people make.
"""

import asyncio
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from math import exp
from time import monotonic

from pyengine.engine import AsyncEngine
from pyengine.go import PASS, WHITE, Game, Point, Position
from pyengine.inference.evaluator import Question
from pyengine.lineup import Need
from pyengine.model.decoding import Evaluation
from pyengine.play.params import PlayParams, PlaySettings
from pyengine.play.passing import has_room_to_live, is_ready_to_count, must_clean_up, safe_moves
from pyengine.play.player import Decision, MoveRequest, Player
from pyengine.play.referee import Referee, dead_by_ownership
from pyengine.search.clock import Clock, TimeControl
from pyengine.search.params import UNLIMITED_VISITS, Limits, SearchParams

_THINKING_SECONDS = 5.0
_LEAST_VISITS = 4  # of a stronger network, for the top level to take it
_COUNTING_VISITS = 24
_CANDIDATES = 24
_LEAST_PRIOR = 0.0002
_LEAST_PRIOR_OF_ODD_MOVE = 0.15  # on the first line, or inside an area that is already somebody's
_FIRMLY_OWNED = 0.9
_NATURALNESS = 0.25  # the power of the prior in a candidate's odds
_MOST_LOSS = 3  # times the level's mean


@dataclass(frozen=True, slots=True)
class Strength:
    """How well an opponent plays: its visits and its mean loss for a move, or a rank to imitate."""

    visits: int
    mean_loss: float = 0.0  # the points that it sets out to lose with each move
    rank: str | None = None  # such as "5k"

    @classmethod
    def of_rank(cls, rank: str) -> "Strength":
        return cls(24, rank=rank)


LEVELS = (
    Strength(8, mean_loss=14),
    Strength(8, mean_loss=6),
    Strength(8, mean_loss=2.5),
    Strength(8, mean_loss=0.7),
    Strength(24),
    Strength(UNLIMITED_VISITS),
)


async def decide(
    engine: AsyncEngine, game: Game, strength: Strength, rng: random.Random, seconds: float | None = None
) -> Decision:
    """A move for the player to move, within `seconds` if they are given."""
    if strength.rank and engine.human_evaluator is None:
        raise ValueError("Playing at a rank needs a human-style network. Load one, or choose a level.")
    if strength is LEVELS[-1]:
        need = Need(_LEAST_VISITS, min(seconds or _THINKING_SECONDS, _THINKING_SECONDS))
        engine = (await engine.lineup.choose(need, game.grid.area)).engine

    async def the_engine() -> AsyncEngine:
        return engine

    clock = Clock.start(TimeControl(0, period=seconds, periods=1)) if seconds else None
    settings = _settings(strength, game, rng)
    deadline = seconds and asyncio.get_running_loop().time() + seconds
    decision = await Player(the_engine, rng).decide(MoveRequest(game, game.to_play, settings, clock, monotonic()))
    if decision.resigns:
        return decision
    position = engine.as_network_sees(game, settings.search).position
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline or None):
            here = await engine.evaluator.evaluate(position, Question())
            assert here.white_ownership is not None
            guess = here.white_ownership.tolist()
            plays_on = has_room_to_live(position, guess)
            if plays_on and decision.move == PASS:
                decision.move = _likeliest_move(position, here)
            if decision.move == PASS:
                return decision
            may_stop = not plays_on and not must_clean_up(position, settings.params)
            if may_stop and await _may_pass(engine, position, decision.move, guess):
                decision.move = PASS
            elif strength.mean_loss and position.move != PASS:  # after a pass, it only closes the borders
                decision.move = await _worse_move(engine, position, here, decision.move, strength.mean_loss, rng)
    return decision


def _settings(strength: Strength, game: Game, rng: random.Random) -> PlaySettings:
    search = SearchParams(fill_dame_before_pass=True, search_rand_seed=str(rng.random()))
    if strength.rank:
        search = replace(
            search,
            human_sl_profile=f"rank_{strength.rank}",
            human_sl_chosen_move_prop=1.0,
            human_sl_chosen_move_ignore_pass=True,
            chosen_move_temperature_early=0.85,
            chosen_move_temperature=0.7,
            chosen_move_temperature_only_below_prob=0.01,
        )
    is_engine_like = not (strength.mean_loss or strength.rank)
    # Those who choose a weak opponent want to finish their games, and such an opponent is often far behind by design.
    params = PlayParams(
        allow_resignation=is_engine_like,
        resign_threshold=-0.98,
        resign_consec_turns=1,
        resign_min_score_difference=12 + game.grid.area / 20,
        resign_min_moves_per_board_area=0.4,
    )
    limits = Limits(max_visits=strength.visits, max_time=_THINKING_SECONDS)
    return PlaySettings(params, search, limits, doubling_is_fixed=not is_engine_like)


async def _may_pass(engine: AsyncEngine, position: Position, move: Point, guess: list[float]) -> bool:
    """A search plays on inside settled areas for as long as that seems free, where people would stop and count.

    `guess` is White's ownership as the network sees it without a search.
    """
    if position.move != PASS and not is_ready_to_count(move, position, guess):
        return False
    # The first to pass must be safe even though the other may move again.
    judged = position if position.move == PASS else position.play(PASS)
    ownership = await Referee(engine, SearchParams()).white_ownership(judged, _COUNTING_VISITS)
    is_unchanged = dead_by_ownership(position.board, ownership) == dead_by_ownership(position.board, guess)
    return (position.move == PASS or is_unchanged) and is_ready_to_count(move, position, ownership)


async def _worse_move(
    engine: AsyncEngine, position: Position, here: Evaluation, best: Point, mean_loss: float, rng: random.Random
) -> Point:
    moves = [best, *(move for move in natural_moves(position, here)[:_CANDIDATES] if move != best)]
    after = await asyncio.gather(*(engine.evaluator.evaluate(position.play(move), Question()) for move in moves))
    sign = 1 if position.to_play is WHITE else -1
    losses = [max(sign * (after[0].white_lead - each.white_lead), 0) for each in after]
    aim = min(rng.expovariate(1 / mean_loss), _MOST_LOSS * mean_loss)
    # To lose less than was meant is harmless. To lose more is what a level must not do by chance.
    misses = [(loss - aim) / (mean_loss / 4) if loss > aim else (aim - loss) / (mean_loss / 3) for loss in losses]
    odds = [
        max(here.policy.item(move), _LEAST_PRIOR) ** _NATURALNESS * exp(min(misses) - miss)
        for move, miss in zip(moves, misses, strict=True)
    ]
    return rng.choices(moves, odds)[0]


def _likeliest_move(position: Position, evaluation: Evaluation) -> Point:
    """The network's favourite among the moves that are no self-atari. A pass only if there is none."""
    return max(safe_moves(position, position.legal_points()), key=evaluation.policy.item, default=PASS)


def natural_moves(position: Position, evaluation: Evaluation) -> list[Point]:
    """Moves that a person might think of, the likeliest first. None is a self-atari."""
    grid, ownership = position.board.grid, evaluation.white_ownership
    assert ownership is not None

    def is_natural(point: Point) -> bool:
        on_first_line = grid.neighbours(grid.bit[point]).bit_count() < 4
        is_odd = on_first_line or abs(ownership.item(point)) > _FIRMLY_OWNED
        return bool(evaluation.policy.item(point) >= (_LEAST_PRIOR_OF_ODD_MOVE if is_odd else _LEAST_PRIOR))

    natural = grid.set_of(filter(is_natural, grid.points_in(position.legal_points())))
    return sorted(safe_moves(position, natural), key=evaluation.policy.item, reverse=True)
