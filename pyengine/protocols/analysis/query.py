"""An analysis query, read and checked."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyengine.config import Config, setting
from pyengine.engine import largest_board, or_usual_visits
from pyengine.go import MAX_SIZE, MIN_SIZE, PASS, Board, Color, Game, Grid, IllegalMove, Rules, grid_of
from pyengine.go.rules import MAX_KOMI
from pyengine.protocols.analysis.fields import (
    Fields,
    Message,
    QueryError,
    array,
    blaming,
    boolean,
    integer,
    listed_integer,
    mapping,
    number,
    text,
)
from pyengine.protocols.perspective import Perspective
from pyengine.search.params import ANALYSIS_PARAMS, UNLIMITED_VISITS, Limits, SearchParams
from pyengine.search.report import Detail
from pyengine.search.restrictions import FOCUS_WEIGHTS, Focus, Restrictions

_MAX_MOVES = 5000
_MAX_PRIORITY = (1 << 62) - 1
_USUAL_FOCUS_PROB = 0.5
_SECONDS = number(0.001, 1e6)
_MOVE = 'pairs such as ["B", "Q16"]'
_ACTION_FIELDS = ("action", "terminateId", "targetId", "turnNumbers")

Warn = Callable[[str, str], None]  # takes a field and a message


@dataclass(frozen=True, slots=True)
class QueryParams:
    """The settings of the protocol itself, as against those of the search."""

    report_analysis_winrates_as: Perspective = Perspective.SIDETOMOVE
    analysis_pv_len: int = setting(15, 1, 1000)
    assume_multiple_starting_black_moves_are_handicap: bool = True
    prevent_cleanup_phase: bool = True
    warn_unused_fields: bool = True
    reuse_tree: bool = False  # KataGo starts every query afresh


@dataclass(frozen=True, slots=True)
class QuerySettings:
    """All that a config says of queries, and so all that `overrideSettings` can change."""

    query: QueryParams
    search: SearchParams
    limits: Limits

    @classmethod
    def read(cls, config: Config) -> "QuerySettings":
        return cls(config.apply(QueryParams()), config.apply(ANALYSIS_PARAMS), config.apply(Limits()))


@dataclass(frozen=True, slots=True)
class Includes:
    """The optional parts of a reply. Each is a query field, with "include" before it."""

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
    """A checked query: a game, the turns to search, and how."""

    id: str
    game: Game
    priority_by_turn: dict[int, int]
    settings: QuerySettings
    restrictions: Restrictions
    includes: Includes
    first_report_after: float | None
    report_every: float | None

    @property
    def detail(self) -> Detail:
        includes, params = self.includes, self.settings.query
        return Detail(
            variation_length=params.analysis_pv_len,
            shows_cleanup=not params.prevent_cleanup_phase,
            ownership=includes.ownership or includes.ownership_stdev,
            candidate_ownership=includes.moves_ownership or includes.moves_ownership_stdev,
        )


def read_query(message: Message, config: Config, defaults: QuerySettings, warn: Warn) -> Query:
    """Read and check a query.

    Raises `QueryError`. The fields are read in KataGo's order, so that of several faults the same one is named.
    """
    fields = Fields(message)
    grid = _read_grid(fields, largest_board(config))
    stones = fields.get("initialStones", partial(_setup, grid), [])
    moves = fields.require("moves", array(partial(_move, grid), _MOVE, _MAX_MOVES))
    first = fields.get("initialPlayer", _color, moves[0][0] if moves else None)
    handicap = fields.get("handicap", integer(0, grid.area), None)
    captures = fields.get("initialCaptures", _captures, None)
    priority_by_turn = _read_turns(fields, len(moves))
    rules = _read_rules(fields)
    settings = _read_settings(fields, config, defaults, warn)
    includes = Includes(*(fields.get(f"include{name}", boolean, False) for name in _INCLUDES))
    every = fields.get("reportDuringSearchEvery", _SECONDS, None)
    first_after = fields.get("firstReportDuringSearchAfter", _SECONDS, every)
    restrictions = _read_restrictions(fields, grid)
    for name in fields.unread() if settings.query.warn_unused_fields else ():
        if name not in _ACTION_FIELDS:
            warn(name, "Unknown field, so it was ignored. warnUnusedFields = false in the config turns this off")

    game = Game(
        (grid.width, grid.height),
        rules,
        setup=stones,
        first=first,
        handicap=handicap,
        captures=captures,
        cleanup=not settings.query.prevent_cleanup_phase,
        black_run_is_handicap=settings.query.assume_multiple_starting_black_moves_are_handicap,
    )
    for turn, (color, vertex) in enumerate(moves):
        try:
            game.play(color, vertex, tolerant=True)
        except IllegalMove:
            raise QueryError("moves", f"Illegal move {turn}: {vertex}") from None  # clients parse this text
    return Query(message["id"], game, priority_by_turn, settings, restrictions, includes, first_after, every)


def _read_settings(fields: Fields, config: Config, settings: QuerySettings, warn: Warn) -> QuerySettings:
    if overrides := fields.get("overrideSettings", mapping, None):
        with blaming("overrideSettings"):
            config = config.overridden({key: _as_setting(value) for key, value in overrides.items()})
            settings = QuerySettings.read(config)
        if unused := config.unused():
            warn("overrideSettings", f"Unknown, or without effect in a query: {', '.join(unused)}")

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
    return QuerySettings(query, search, limits)


def _as_setting(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _read_grid(fields: Fields, largest: tuple[int, int]) -> Grid:
    sides = zip("XY", largest, strict=True)
    return grid_of(*(fields.require(f"board{axis}Size", partial(_side, most)) for axis, most in sides))


def _read_rules(fields: Fields) -> Rules:
    rules = fields.require("rules", _rules)
    if (komi := fields.get("komi", number(-MAX_KOMI, MAX_KOMI), None)) is not None:
        with blaming("komi"):
            rules = replace(rules, komi=komi)
    if (bonus := fields.get("whiteHandicapBonus", text, None)) is not None:
        with blaming("whiteHandicapBonus"):
            rules = rules.with_option("whiteHandicapBonus", bonus)
    return rules


def _read_turns(fields: Fields, last: int) -> dict[int, int]:
    turns = fields.get("analyzeTurns", array(listed_integer(0, last), "turn numbers"), [last])
    if "priorities" not in fields:
        return dict.fromkeys(sorted(turns), fields.get("priority", integer(-_MAX_PRIORITY, _MAX_PRIORITY), 0))
    priorities = fields.require("priorities", array(listed_integer(-_MAX_PRIORITY, _MAX_PRIORITY), "integers"))
    if "analyzeTurns" not in fields or len(priorities) != len(turns):
        raise QueryError("priorities", "Needs analyzeTurns, with one turn for each priority")
    if "priority" in fields:
        raise QueryError("priority", "Give either priority or priorities")
    return dict(sorted(dict(zip(turns, priorities, strict=True)).items()))


def read_focus(fields: Fields, grid: Grid) -> Focus | None:
    """Read the focus of a query or of a `set_focus` action. With no moves there is none."""
    moves = fields.get("focusMoves", _vertices(grid), [])
    weights = fields.get("focusWeights", array(number(*FOCUS_WEIGHTS), "numbers"), [1.0] * len(moves))
    if len(weights) != len(moves):
        raise QueryError("focusWeights", "Needs focusMoves, with one move for each weight")
    share = fields.get("focusProb", number(0, 1), _USUAL_FOCUS_PROB)
    return Focus(dict(zip(moves, weights, strict=True)), share) if moves else None


def _vertices(grid: Grid) -> Callable[[Any], list[int]]:
    return array(lambda vertex: grid.parse(text(vertex)), "vertices")


def _read_restrictions(fields: Fields, grid: Grid) -> Restrictions:
    restrictions = Restrictions(focus=read_focus(fields, grid))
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
    return (
        entry.require("player", _color),
        entry.require("moves", _vertices(grid)),
        entry.require("untilDepth", integer(1, 10**9)),
    )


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


def _setup(grid: Grid, value: Any) -> list[tuple[Color, str]]:
    """The stones that remain when these are put down one by one, which matters if some have no liberty."""
    board = Board(grid)
    for color, vertex in array(partial(_move, grid), _MOVE, _MAX_MOVES)(value):
        if (point := grid.parse(vertex)) == PASS:
            raise ValueError("A stone needs a point, not a pass")
        if not grid.bit[point] & board.empty:
            board = board.edited(empty=grid.bit[point])
        if grid.bit[point] & board.playable(color, suicide=True):
            board = board.play(color, point)
    return board.stones()


def _captures(value: Any) -> dict[Color, int]:
    if not isinstance(value, dict):
        raise ValueError('Must be an object such as {"B": 3, "W": 0}')
    return {Color.parse(color): integer(0, _MAX_MOVES)(stones) for color, stones in value.items()}


def _rules(value: Any) -> Rules:
    if not isinstance(value, str | dict):
        raise ValueError('Must be a name such as "chinese", or an object of options')
    return Rules.parse(value)
