"""Ending a game under area scoring as the opponent expects: by agreement, or by capturing the dead stones."""

from pyengine.go import BLACK, PASS, Point, Points, Position, Scoring, life
from pyengine.model.tensors import Floats
from pyengine.play.params import PlayParams
from pyengine.play.referee import Referee, dead_by_ownership
from pyengine.search.analysis import SETTLED_OWNERSHIP

_CLEARLY_OWNED = 0.75
_NEGLIGIBLE_POINTS = 0.25
_NEGLIGIBLE_UTILITY = 0.1


def may_pass_in_return(position: Position, params: PlayParams) -> bool:
    """Whether the opponent has just offered to end a game in which dead stones can be agreed on."""
    rules = position.rules
    is_friendly = rules.friendly_pass_ok if params.friendly_pass is None else params.friendly_pass
    is_offered = position.move == PASS and position.pass_ends_phase() and not position.rules_state.button_free
    return is_friendly and is_offered and rules.scoring is Scoring.AREA and not params.cleanup_before_pass


async def is_needless(move: Point, position: Position, referee: Referee, visits: int) -> bool:
    """Whether every border is closed, and this move gains nothing over a pass once the dead stones are lifted."""
    if not _is_inside_closed_borders(move, position, await referee.white_ownership(position, visits)):
        return False
    passed, played = [(await referee.look(position.play(each), visits)).outlook for each in (PASS, move)]
    sign = -1 if position.to_play is BLACK else 1
    return (
        sign * (played.white_utility - passed.white_utility) < _NEGLIGIBLE_UTILITY
        and sign * (played.white_score - passed.white_score) < _NEGLIGIBLE_POINTS
        and sign * (played.white_lead - passed.white_lead) < _NEGLIGIBLE_POINTS
    )


def is_ready_to_count(move: Point, position: Position, white_ownership: list[float]) -> bool:
    """Whether people would stop here rather than play this move: all is decided, but for neutral points."""
    board = position.board.edited(empty=dead_by_ownership(position.board, white_ownership))
    black, white = life.area(board, suicide=position.rules.life_allows_suicide)
    is_decided = all(
        sign * white_ownership[point] > SETTLED_OWNERSHIP
        for area, sign in ((black, -1), (white, 1))
        for point in board.grid.points_in(area)
    )
    is_open = board.empty & ~(black | white) & ~board.grid.neighbours(board.black | board.white)
    is_inside = board.grid.bit[move] & (black | white)
    return bool(is_decided and is_inside and not is_open) and _is_inside_closed_borders(move, position, white_ownership)


def has_room_to_live(position: Position, white_ownership: list[float]) -> bool:
    """Whether the player to move has no living stones yet, while most of the board is one open space.

    A network gives all of a small board to a large handicap, and sees nothing to play for. A person would try.
    """
    board = position.board
    living = board.sides(position.to_play)[0] & ~dead_by_ownership(board, white_ownership)
    return not living and life.is_wide_open(board)


def _is_inside_closed_borders(move: Point, position: Position, ownership: list[float]) -> bool:
    grid, color = position.board.grid, position.to_play
    board = position.board.edited(empty=dead_by_ownership(position.board, ownership))
    areas = life.area(board, suicide=position.rules.life_allows_suicide)
    for area, sign in zip(areas, (-1, 1), strict=True):
        if grid.set_of(point for point, white in enumerate(ownership) if sign * white > _CLEARLY_OWNED) & ~area:
            return False
    own, other = board.sides(color)
    return not grid.neighbours(grid.bit[move]) & (other | own & board.atari)  # or it fills a neutral point, or connects


def must_clean_up(position: Position, params: PlayParams) -> bool:
    """Whether the other side may count every stone that is left on the board as alive."""
    if params.friendly_pass or not position.is_last_phase or position.rules_state.button_free:
        return False
    if params.cleanup_before_pass is None:
        return position.rules.scoring is Scoring.AREA and not position.rules.friendly_pass_ok
    return params.cleanup_before_pass


def cleanup_move(position: Position) -> Point:
    """A move against stones inside the mover's pass-alive territory, which can do no harm. Else a pass."""
    board, color = position.board, position.to_play
    safe_black, safe_white = life.pass_alive(board, suicide=position.rules.life_allows_suicide)
    safe = safe_black if color is BLACK else safe_white
    liberties = board.grid.neighbours(board.sides(color)[1]) & board.empty & safe & position.legal_points()
    return next(iter(board.grid.points_in(liberties)), PASS)


def capturing_move(position: Position, dead: Points, policy: Floats) -> Point:
    """The network's favourite way to take a liberty of the opponent's dead stones. A pass if none is safe."""
    board, color = position.board, position.to_play
    liberties = board.grid.neighbours(dead & board.sides(color)[1]) & board.empty & position.legal_points()
    return max(safe_moves(position, liberties), key=policy.item, default=PASS)


def safe_moves(position: Position, points: Points) -> list[Point]:
    """Those of these empty points where a stone would capture something or keep two liberties."""
    board, color, grid = position.board, position.to_play, position.board.grid
    capturing = grid.neighbours(board.sides(color)[1] & board.atari)
    return [
        point
        for point in grid.points_in(points)
        for after in [board.play(color, point)]
        if grid.bit[point] & (capturing | after.sides(color)[0] & ~after.atari)
    ]
