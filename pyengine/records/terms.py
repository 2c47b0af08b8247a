"""The rules, komi, handicap and first turn of a record: what it states, and what is assumed where it is silent."""

import json
import re
from dataclasses import dataclass, replace
from itertools import takewhile

from pyengine.go import BLACK, PASS, WHITE, Board, Color, Grid, Rules
from pyengine.records.coordinates import points_by_text
from pyengine.records.dates import iso_date
from pyengine.records.tree import SgfNode

HANDICAP_KOMI = 0.5
FULL_KOMI = 4.5
"""The least komi that has been usual in an even game."""

_AREA_KOMIS = (7, 7.5)
_FIRST_YEAR_OF_KOMI = 1920  # before it, a few games at most were played with one
_MARGIN = r"(?<![\d.,])\d{1,3}(?:[.,]0+)?"
_WHOLE_RESULT = re.compile(
    rf"(?:\+|\bby)\s*{_MARGIN}\s*(?:points?|pts?|moku)?\.?$|{_MARGIN}\s*[目집](?![半반])|^(?:0|draw|jigo|持碁|ジゴ|和棋|빅)$",
    re.IGNORECASE,
)
_HALF_POINT_RESULT = re.compile(r"[.,]5|[½半반]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """The terms on which a game is played."""

    rules: Rules
    """With the komi."""
    rules_name: str
    """A name, or KataGo's list of options, that `Rules.parse` reads."""
    handicap: int
    """The number of handicap stones: none, or two or more."""
    handicap_moves: int
    """How many of the first moves only place handicap stones, with any passes of White's between them."""
    first: Color
    """Whose turn it is before the first move."""
    rules_assumed: bool
    komi_assumed: bool
    first_assumed: bool

    @property
    def komi(self) -> float:
        return self.rules.komi


def read_terms(root: SgfNode, grid: Grid, default_rules: Rules | str | None = None) -> Terms:
    """The terms of a repaired tree. `default_rules` stands in for rules that it does not name."""
    stated_komi = float(root.text("KM")) if root.text("KM") else None
    named = root.text("RU") or default_rules or ("chinese" if stated_komi in _AREA_KOMIS else "japanese")
    rules = named if isinstance(named, Rules) else Rules.parse(named)
    handicap, handicap_moves = read_handicap(root, grid, is_even=(stated_komi or 0) >= FULL_KOMI)
    komi = _assumed_komi(root, rules, handicap) if stated_komi is None else stated_komi
    first = _stated_first(root)
    return Terms(
        rules=replace(rules, komi=komi),
        rules_name=named if isinstance(named, str) else json.dumps(named.options()),
        handicap=handicap,
        handicap_moves=handicap_moves,
        first=first or (WHITE if handicap else BLACK),
        rules_assumed=not root.text("RU"),
        komi_assumed=stated_komi is None,
        first_assumed=first is None,
    )


def stated_handicap(root: SgfNode) -> int:
    """The number in the root's `HA`, or 0."""
    return int(root.text("HA") or 0)


def read_handicap(root: SgfNode, grid: Grid, *, is_even: bool) -> tuple[int, int]:
    """The number of handicap stones, and of the first moves that place them.

    They are Black's setup stones where White has none, or else Black's moves before White's first stone, up to the
    stated number. `is_even` says that the komi is an even game's, so that a pass of White's is taken for a move.
    """
    stated = stated_handicap(root)
    board = Board(grid)
    for node in _before_first_move(root):
        board = with_setup(board, node)
    stones = board.black.bit_count()
    if board.white:  # a position from a game under way
        return (stated if 2 <= stated <= stones else 0), 0
    wanted = stated if stated >= 2 else stones or grid.area
    moves = _black_run(root, grid, through_passes=stated >= 2 or not is_even)[: max(wanted - stones, 0)]
    stones += len(moves)
    return (stones, moves[-1] if moves else 0) if stones >= 2 else (0, 0)


def with_setup(board: Board, node: SgfNode) -> Board:
    """The board once a node's setup stones are on it."""
    points = points_by_text(board.grid)
    black, white, empty = (
        board.grid.set_of(points[text] for text in node.properties.get(name, ())) for name in ("AB", "AW", "AE")
    )
    return board.edited(black=black, white=white, empty=empty)


def _before_first_move(root: SgfNode) -> list[SgfNode]:
    return list(takewhile(lambda node: not node.mover, root.main_line()))


def _black_run(root: SgfNode, grid: Grid, *, through_passes: bool) -> list[int]:
    """The numbers of the moves in which Black places a stone before White has had a turn."""
    points = points_by_text(grid)
    moves = ((node.mover, points[node.properties[node.mover][0]]) for node in root.main_line() if node.mover)
    numbers = []
    for number, (mover, point) in enumerate(moves, start=1):
        if mover == BLACK and point != PASS:
            numbers.append(number)
        elif not (mover == WHITE and point == PASS and through_passes):
            break
    return numbers


def _stated_first(root: SgfNode) -> Color | None:
    """By the last PL before the first move, or else by that move's colour."""
    opening = _before_first_move(root)
    letters = [node.text("PL") for node in reversed(opening)] + [node.mover for node in opening[-1].children[:1]]
    return next((Color(letter) for letter in letters if letter), None)


def _assumed_komi(root: SgfNode, rules: Rules, handicap: int) -> float:
    komi = HANDICAP_KOMI if handicap or stated_handicap(root) else rules.komi
    result, year = root.text("RE")[:80], iso_date(root.text("DT"))[:4]
    if _HALF_POINT_RESULT.search(result):
        return komi
    is_before_komi = year and int(year) < _FIRST_YEAR_OF_KOMI
    return 0.0 if is_before_komi or (komi % 1 and _WHOLE_RESULT.search(result)) else komi
