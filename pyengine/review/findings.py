"""The shape of a review's result, which is plain JSON. web/src/engine/findings.ts explains each field."""

from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import (
    Any,
    Final,
    Literal,
    NotRequired,
    TypedDict,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

VERSION: Final = 1
MISTAKE = 3.0
"""The loss in points from which a move is a mistake."""

Player = Literal["B", "W"]
Phase = Literal["opening", "middle", "endgame"]
Status = Literal["alive", "unsettled", "dead"]
Theme = Literal["own-group", "their-group", "elsewhere", "local", "pass"]
Area = Literal["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"]
PLAYERS: tuple[Player, ...] = get_args(Player)
PHASES: tuple[Phase, ...] = get_args(Phase)


class ReviewError(ValueError):
    """A review cannot be made, resumed or written as asked."""


class DamagedFindings(ReviewError):
    """Findings that cannot be read, and have to be made again. The argument is the cause."""

    kind = "damaged-findings"  # as the page knows it

    def __str__(self) -> str:
        return f"The findings are damaged: {self.args[0]}."


class NewerFindings(ReviewError):
    """Findings of a later release. Unlike damaged ones, they are worth keeping."""


class Turn(TypedDict):
    blackLead: float
    blackWinrate: float
    visits: int


class Loss(TypedDict):
    points: float
    winrate: float
    error: float
    visits: int
    uncertain: bool
    best: str


class Move(TypedDict):
    color: Player
    move: str
    phase: Phase
    loss: Loss | None


class Group(TypedDict):
    color: Player
    stones: list[str]
    before: Status
    after: Status


class Shift(TypedDict):
    area: Area | None
    points: float
    vertices: list[str]
    change: list[float]
    groups: list[Group]


class HumanOdds(TypedDict):
    rank: str
    best: float
    played: float


class Mistake(TypedDict):
    number: int
    color: Player
    move: str
    phase: Phase
    loss: Loss
    betterLine: list[str]
    punishment: list[str]
    theme: Theme
    repeats: list[int]
    ownership: Shift | None
    human: HumanOdds | None


class Tally(TypedDict):
    moves: int
    pointsLost: float
    mistakes: int


class Summary(TypedDict):
    total: Tally
    opening: Tally
    middle: Tally
    endgame: Tally


class Notice(TypedDict):
    code: str
    message: str


class Findings(TypedDict):
    version: Literal[1]
    model: str
    size: list[int]
    rules: str
    komi: float
    handicap: NotRequired[int]  # absent from the first release's findings
    done: bool
    progress: float
    visits: int
    visitsPerMove: float
    seconds: float
    warnings: list[Notice]
    turns: list[Turn | None]
    moves: list[Move]
    keyMistakes: list[Mistake]
    players: dict[Player, Summary]
    state: dict[str, Any]


def checked_findings(value: object) -> Findings:
    """For findings that come from a file or a script. Raises `ReviewError`."""
    if not isinstance(value, dict) or "version" not in value:
        raise ReviewError("These are not a review's findings.")
    if value["version"] != VERSION:
        raise NewerFindings(f"The findings have format version {value['version']!r:.20}; this release reads {VERSION}.")
    require_shape(value, Findings, "findings")
    if len(value["turns"]) != len(value["moves"]) + 1 or len(value["players"]) != len(PLAYERS):
        raise DamagedFindings("their turns, moves and players do not go together")
    return cast(Findings, value)


def require_shape(value: Any, shape: Any, path: str) -> None:
    """Raises `ReviewError` unless some JSON is of the type that an annotation describes."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        if value is not None:
            require_shape(value, next(each for each in arguments if each is not NoneType), path)
    elif is_typeddict(shape) and isinstance(value, dict):
        for name, field in _fields_of(shape).items():
            if name in value or name in shape.__required_keys__:
                require_shape(value.get(name, ...), field, f"{path}.{name}")
    elif origin is list and isinstance(value, list):
        for index, item in enumerate(value):
            require_shape(item, arguments[0], f"{path}[{index}]")
    elif origin is dict and isinstance(value, dict):
        for name, item in value.items():
            require_shape(name, arguments[0], path)
            require_shape(item, arguments[1], f"{path}.{name}")
    elif not _is_scalar_of(value, shape):
        raise DamagedFindings(f"{path} is missing or of the wrong kind")


def _is_scalar_of(value: object, shape: Any) -> bool:
    if get_origin(shape) is Literal:
        return value in get_args(shape)
    if shape is float:  # JavaScript writes 3.0 as 3
        return isinstance(value, int | float) and abs(value) < 1e15 and isfinite(value)
    return shape is Any or type(value) is shape


@cache
def _fields_of(shape: type) -> dict[str, Any]:
    return get_type_hints(shape)
