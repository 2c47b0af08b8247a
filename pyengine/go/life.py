"""Who owns which points, judged from the stones alone."""

from pyengine.go.benson import may_complete_an_eye, may_have_two_eyes, safe_points
from pyengine.go.board import Board
from pyengine.go.derived import Areas
from pyengine.go.points import Grid, Points


def pass_alive(board: Board, *, suicide: bool) -> tuple[Points, Points]:
    """Black's and White's stones that live however often their owner passes, with the territory that they secure."""
    areas = _areas_of(board, suicide, None)
    return areas.safe_black, areas.safe_white


def area(board: Board, *, suicide: bool, earlier: Board | None = None) -> tuple[Points, Points]:
    """Black's and White's area. Those of the board one move `earlier`, if known, save most of the work."""
    areas = _areas_of(board, suicide, earlier)
    return areas.black, areas.white


def enclosed(board: Board) -> tuple[Points, Points]:
    """The empty regions that only Black's stones touch, and those that only White's do."""
    grid, empty = board.grid, board.empty
    reach_black = grid.flood(grid.neighbours(board.black) & empty, empty)
    reach_white = grid.flood(grid.neighbours(board.white) & empty, empty)
    shared = reach_black & reach_white
    return reach_black ^ shared, reach_white ^ shared


def is_wide_open(board: Board) -> bool:
    """Whether most of the board is one empty space."""
    return any(space.bit_count() > board.grid.area / 2 for space in board.grid.split(board.empty))


def outside_seki(board: Board, black_area: Points, white_area: Points) -> tuple[Points, Points]:
    """The parts of each area that touch no neutral point and have none of their own stones in atari."""
    grid = board.grid
    beside_neutral = grid.neighbours(grid.on_board & ~(black_area | white_area))

    def independent(owned: Points, stones: Points) -> Points:
        return owned & ~grid.flood(owned & (beside_neutral | stones & board.atari), owned)

    return independent(black_area, board.black), independent(white_area, board.white)


def _areas_of(board: Board, suicide: bool, earlier: Board | None) -> Areas:
    if board.areas is None or board.areas.suicide != suicide:
        before = earlier and earlier.areas
        following = _following(earlier, before, board) if earlier and before and before.suicide == suicide else None
        board.areas = following or _afresh(board, suicide)
    return board.areas


def _afresh(board: Board, suicide: bool) -> Areas:
    grid, black, white = board.grid, board.black, board.white
    safe_black, safe_white = safe_points(grid, black, white, suicide), safe_points(grid, white, black, suicide)
    return _with_safe(board, safe_black, safe_white, suicide)


def _with_safe(board: Board, safe_black: Points, safe_white: Points, suicide: bool) -> Areas:
    enclosed_black, enclosed_white = enclosed(board)
    black = (safe_black | board.black | enclosed_black | safe_white) ^ safe_white
    white = (safe_white | board.white | enclosed_white | safe_black) ^ safe_black
    return Areas(black, white, safe_black, safe_white, suicide)


def _following(earlier: Board, before: Areas, board: Board) -> Areas | None:
    """The areas after one more stone. None if the two boards differ in another way."""
    grid, suicide = board.grid, before.suicide
    was_empty = earlier.empty
    stone = (board.black | board.white) & was_empty
    if is_black := bool(stone & board.black):
        own, own_before, own_safe, own_area = board.black, earlier.black, before.safe_black, before.black
        other, other_before, other_safe, other_area = board.white, earlier.white, before.safe_white, before.white
    else:
        own, own_before, own_safe, own_area = board.white, earlier.white, before.safe_white, before.white
        other, other_before, other_safe, other_area = board.black, earlier.black, before.safe_black, before.black
    if stone.bit_count() != 1 or own != own_before | stone or not (own_before and other):
        return None
    captured = other_before ^ other
    empty = was_empty ^ stone | captured
    around = grid.reach_of_last[stone.bit_length()]

    own_now, other_now = own_safe, other_safe
    if around & own_safe or may_have_two_eyes(grid, stone, own, other, suicide):
        own_now = safe_points(grid, own, other, suicide)
    disturbs_other = other_safe if captured else stone & other_safe
    if disturbs_other or (not suicide and may_complete_an_eye(grid, stone, other, empty)):
        other_now = safe_points(grid, other, own, suicide)
    safe_black, safe_white = (own_now, other_now) if is_black else (other_now, own_now)
    if stone & (own_safe | other_safe) or own_now | stone != own_safe | stone or other_now != other_safe:
        return _with_safe(board, safe_black, safe_white, suicide)

    if stone & other_area:
        other_area ^= grid.flood(stone, was_empty)
    if not stone & own_area:
        own_area |= stone | _closed_off(grid, around & empty, empty, other)
    if captured:
        own_area, other_area = own_area | captured, other_area ^ captured
    black, white = (own_area, other_area) if is_black else (other_area, own_area)
    return Areas(black, white, safe_black, safe_white, suicide)


def _closed_off(grid: Grid, seeds: Points, empty: Points, other: Points) -> Points:
    """The empty regions on these points that touch none of the other player's stones."""
    closed, outside = 0, other
    while seeds:
        region, reach = grid.walk_from(seeds, empty, outside, 1)
        if reach & outside:
            outside |= reach & empty
        else:
            closed |= region
        seeds ^= seeds & reach
    return closed
