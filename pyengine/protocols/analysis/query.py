"""An analysis query, read and checked."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyengine.config import Config, setting
from pyengine.engine import largest_board, or_usual_visits
from pyengine.go import MAX_SIZE, MIN_SIZE, Color, Game, Grid, IllegalMove, Rules, grid_of
from pyengine.go.rules import MAX_KOMI
from pyengine.protocols.analysis.fields import (
    Fields,
    Message,
    QueryError,
    array,
    blaming,
    boolean,
    integer,
    mapping,
    number,
    text,
)
from pyengine.protocols.perspective import Perspective
from pyengine.search.params import ANALYSIS_PARAMS, UNLIMITED_VISITS, Limits, SearchParams
from pyengine.search.report import Detail
from pyengine.search.restrictions import Restrictions

_MAX_MOVES = 5000
_PRIORITY = integer(-(1 << 62), 1 << 62)
_SECONDS = number(0.001, 1e6)
_MOVE = 'pairs such as ["B", "Q16"]'


@dataclass(frozen=True, slots=True)
class QueryParams:
    report_analysis_winrates_as: Perspective = Perspective.SIDETOMOVE
    analysis_pv_len: int = setting(15, 1, 1000)
    assume_multiple_starting_black_moves_are_handicap: bool = True
    prevent_cleanup_phase: bool = True
    warn_unused_fields: bool = True
    reuse_tree: bool = False  # KataGo starts every query afresh


@dataclass(frozen=True, slots=True)
class Settings:
    """All that a config says of queries, and so all that `overrideSettings` can change."""

    query: QueryParams
    search: SearchParams
    limits: Limits
    largest_board: tuple[int, int]

    @classmethod
    def read(cls, config: Config) -> "Settings":
        return cls(
            config.apply(QueryParams()), config.apply(ANALYSIS_PARAMS), config.apply(Limits()), largest_board(config)
        )


@dataclass(frozen=True, slots=True)
class Includes:
    """Each is a query field, with "include" before it."""

    policy: bool
    ownership: bool
    ownership_stdev: bool
    moves_ownership: bool
    moves_ownership_stdev: bool
    pv_visits: bool
    no_result_value: bool


_INCLUDES = (
    "Policy",
    "Ownership",
    "OwnershipStdev",
    "MovesOwnership",
    "MovesOwnershipStdev",
    "PVVisits",
    "NoResultValue",
)


@dataclass(frozen=True, slots=True)
class Query:
    id: str
    game: Game
    priority_by_turn: dict[int, int]
    settings: Settings
    restrictions: Restrictions
    includes: Includes
    first_report_after: float | None
    report_every: float | None
    warnings: list[tuple[str, str]]  # a field and a message

    @property
    def detail(self) -> Detail:
        includes, params = self.includes, self.settings.query
        return Detail(
            variation_length=params.analysis_pv_len,
            shows_cleanup=not params.prevent_cleanup_phase,
            ownership=includes.ownership or includes.ownership_stdev,
            candidate_ownership=includes.moves_ownership or includes.moves_ownership_stdev,
        )


def read_query(message: Message, config: Config, defaults: Settings) -> Query:
    """Raises `QueryError`."""
    fields = Fields(message)
    warnings: list[tuple[str, str]] = []
    settings = _read_settings(fields, config, defaults, warnings)
    game = _read_game(fields, settings)
    every = fields.get("reportDuringSearchEvery", _SECONDS, None)
    query = Query(
        id=message["id"],
        game=game,
        priority_by_turn=_read_turns(fields, len(game.moves)),
        settings=settings,
        restrictions=_read_restrictions(fields, game.grid),
        includes=Includes(*(fields.get(f"include{name}", boolean, False) for name in _INCLUDES)),
        first_report_after=fields.get("firstReportDuringSearchAfter", _SECONDS, every),
        report_every=every,
        warnings=warnings,
    )
    if settings.query.warn_unused_fields:
        advice = "Unknown field, so it was ignored. warnUnusedFields = false in the config turns this warning off"
        warnings += [(name, advice) for name in fields.unread()]
    return query


def _read_settings(fields: Fields, config: Config, settings: Settings, warnings: list[tuple[str, str]]) -> Settings:
    if overrides := fields.get("overrideSettings", mapping, None):
        with blaming("overrideSettings"):
            config = config.overridden({key: _as_setting(key, value) for key, value in overrides.items()})
            settings = Settings.read(config)
        if unused := config.unused():
            warnings.append(("overrideSettings", f"Unknown, or without effect in a query: {', '.join(unused)}"))

    query, search, limits = settings.query, settings.search, settings.limits
    if visits := fields.get("maxVisits", integer(1, UNLIMITED_VISITS), None):
        limits = replace(limits, max_visits=visits)
    else:
        limits = or_usual_visits(limits)
    if length := fields.get("analysisPVLen", integer(1, 1000), None):
        query = replace(query, analysis_pv_len=length)
    if (reduction := fields.get("rootFpuReductionMax", number(0, 2), None)) is not None:
        search = replace(search, root_fpu_reduction_max=reduction)
    if temperature := fields.get("rootPolicyTemperature", number(0.01, 100), None):
        search = replace(search, root_policy_temperature=temperature, root_policy_temperature_early=temperature)
    return Settings(query, search, limits, settings.largest_board)


def _as_setting(key: str, value: Any) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f"{key} must be a string, a number, true or false")
    return value if isinstance(value, str) else json.dumps(value)


def _read_game(fields: Fields, settings: Settings) -> Game:
    width, height = (
        fields.require(f"board{axis}Size", partial(_side, largest))
        for axis, largest in zip("XY", settings.largest_board, strict=True)
    )
    move = partial(_move, grid_of(width, height))
    stones = fields.get("initialStones", array(move, _MOVE), ())
    moves = fields.require("moves", array(move, _MOVE, _MAX_MOVES))
    first = fields.get("initialPlayer", _color, moves[0][0] if moves else None)

    rules = fields.require("rules", _rules)
    if (komi := fields.get("komi", number(-MAX_KOMI, MAX_KOMI), None)) is not None:
        with blaming("komi"):
            rules = replace(rules, komi=komi)
    if (bonus := fields.get("whiteHandicapBonus", text, None)) is not None:
        with blaming("whiteHandicapBonus"):
            rules = rules.with_option("whiteHandicapBonus", bonus)

    with blaming("initialStones"):
        game = Game(
            (width, height),
            rules,
            setup=stones,
            first=first,
            cleanup=not settings.query.prevent_cleanup_phase,
            black_run_is_handicap=settings.query.assume_multiple_starting_black_moves_are_handicap,
        )
    for turn, (color, vertex) in enumerate(moves):
        try:
            game.play(color, vertex, tolerant=True)
        except IllegalMove:
            raise QueryError("moves", f"Illegal move {turn}: {vertex}") from None  # clients parse this text
    return game


def _read_turns(fields: Fields, last: int) -> dict[int, int]:
    turns = fields.get("analyzeTurns", array(integer(0, last), "turn numbers"), [last])
    if "priorities" not in fields:
        return dict.fromkeys(sorted(turns), fields.get("priority", _PRIORITY, 0))
    priorities = fields.require("priorities", array(_PRIORITY, "integers"))
    if "analyzeTurns" not in fields or len(priorities) != len(turns):
        raise QueryError("priorities", "Needs analyzeTurns, with one turn for each priority")
    if "priority" in fields:
        raise QueryError("priority", "Give either priority or priorities")
    return dict(sorted(dict(zip(turns, priorities, strict=True)).items()))


def _read_restrictions(fields: Fields, grid: Grid) -> Restrictions:
    restrictions = Restrictions()
    entries = array(partial(_restriction, grid), "objects with player, moves and untilDepth")
    if "allowMoves" in fields and "avoidMoves" in fields:
        raise QueryError("allowMoves", "Give either allowMoves or avoidMoves")
    for color, moves, depth in fields.get("avoidMoves", entries, ()):
        restrictions.avoid(color, moves, depth)
    for color, moves, depth in fields.get("allowMoves", entries, ()):
        if color in restrictions.until_depth:
            raise QueryError("allowMoves", "Takes at most one entry for each player")
        restrictions.allow_only(color, moves, depth, grid)
    return restrictions


def _restriction(grid: Grid, value: Any) -> tuple[Color, list[int], int]:
    if not isinstance(value, dict) or not {"player", "moves", "untilDepth"} <= value.keys():
        raise ValueError("Must be an object with player, moves and untilDepth")
    entry = Fields(value)
    try:
        return (
            entry.require("player", _color),
            entry.require("moves", array(lambda vertex: grid.parse(text(vertex)), "vertices")),
            entry.require("untilDepth", integer(1, 10**9)),
        )
    except QueryError as error:
        raise ValueError(f"{error.field}: {error}") from None


def _side(largest: int, value: Any) -> int:
    if type(value) is int and largest < value <= MAX_SIZE:
        raise ValueError(f"Must be from {MIN_SIZE} to {largest}. The setting maxBoardSizeForNNBuffer allows more")
    return integer(MIN_SIZE, largest)(value)


def _color(value: Any) -> Color:
    return Color.parse(text(value))


def _move(grid: Grid, value: Any) -> tuple[Color, str]:
    if not (isinstance(value, list) and len(value) == 2 and all(isinstance(part, str) for part in value)):
        raise ValueError('Must be a pair such as ["B", "Q16"]')
    return Color.parse(value[0]), grid.vertices[grid.parse(value[1])]


def _rules(value: Any) -> Rules:
    if not isinstance(value, str | dict):
        raise ValueError('Must be a name such as "chinese", or an object of options')
    return Rules.parse(value)
