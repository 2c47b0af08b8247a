"""A position as the network sees it: KataGo's input version 7.

The planes and the global inputs are those of `fillRowV7` in KataGo's nninputs.cpp.
"""

from dataclasses import dataclass

from pyengine.go import BLACK, PASS, WHITE, Color, Ko, Points, Position, Scoring, Status, Tax
from pyengine.go.ladders import LadderReader, capturing_moves

HISTORY_LENGTH = 5
_KOMI_SCALE = 20
_KOMI_MARGIN = 20
_KO_INPUTS = {Ko.SIMPLE: (0.0, 0.0), Ko.POSITIONAL: (1.0, 0.5), Ko.SITUATIONAL: (1.0, -0.5)}


@dataclass(frozen=True, slots=True)
class InputOptions:
    """What a search may tell the network beyond the position. The defaults tell it nothing."""

    max_history: int = HISTORY_LENGTH
    white_playout_doubling: float = 0.0
    draw_wins_for_white: float = 0.5
    hide_ending_pass: bool = False  # pretend that a pass would not end the game
    hide_losing_pass: bool = False  # the same, where the game as it stands is not won


@dataclass(slots=True)
class Features:
    """A position's inputs: each plane as a set of points, and the global numbers."""

    planes: tuple[Points, ...]
    globals: tuple[float, ...]


def encode(position: Position, options: InputOptions, ladder_reader: LadderReader) -> Features:
    """Compute the network's inputs for a position."""
    board, rules, rules_state, color = position.board, position.rules, position.rules_state, position.to_play
    grid = board.grid
    own, other = board.sides(color)
    sign = 1 if color is WHITE else -1
    komi = sign * (position.white_allowance + (options.draw_wins_for_white - 0.5) * rules.can_draw)

    own_area = other_area = 0
    pass_ends_phase = position.pass_ends_phase()
    visible = min(position.recent_moves, HISTORY_LENGTH if position.status is Status.PLAYING else 1)
    if position.is_last_phase:
        count = position.count()
        own_area, other_area = _sides(color, count.black, count.white)
        not_won = sign * count.white_margin + komi <= 0
        if pass_ends_phase and (
            options.hide_ending_pass or position.pass_is_friendly() or (options.hide_losing_pass and not_won)
        ):
            pass_ends_phase, visible = False, 0
    visible = min(visible, options.max_history)

    stones, passes = [0] * HISTORY_LENGTH, [False] * HISTORY_LENGTH
    boards, earlier = [board], position
    for age in range(visible):
        assert earlier.move is not None
        assert earlier.previous
        stones[age], passes[age] = grid.bit[earlier.move], earlier.move == PASS
        earlier = earlier.previous
        boards.append(earlier.board)
    board_before, board_before_that = boards[min(1, visible)], boards[min(2, visible)]
    ladders_before_that = board_before_that.ladders or ladder_reader.read(board_before_that)
    ladders_before = board_before.ladders or ladder_reader.read(board_before, board_before_that)
    ladders = ladder_reader.read(board, position.previous_board)

    planes = (
        grid.on_board,
        own,
        other,
        board.atari,
        board.two_liberties,
        board.three_liberties,
        position.banned,
        rules_state.guarded,
        0,  # unused
        *stones,
        ladders.doomed,
        ladders_before.doomed,
        ladders_before_that.doomed,
        capturing_moves(ladders, board, other),
        own_area,
        other_area,
        *(rules_state.settled.sides(color) if rules_state.settled else (0, 0)),
    )
    komi = max(-grid.area - _KOMI_MARGIN, min(komi, grid.area + _KOMI_MARGIN))
    doubling = sign * options.white_playout_doubling
    global_inputs = (
        *passes,
        komi / _KOMI_SCALE,
        *_KO_INPUTS[rules.ko],
        rules.suicide,
        rules.scoring is Scoring.TERRITORY,
        rules.tax is not Tax.NONE,
        rules.tax is Tax.ALL,
        rules_state.phase >= 1,
        rules_state.phase >= 2,
        pass_ends_phase,
        doubling != 0,
        doubling / 2,
        rules_state.button_free,
        _komi_parity(komi, grid.area) if position.is_last_phase else 0.0,
    )
    return Features(planes, global_inputs)


def _sides(color: Color, black: Points, white: Points) -> tuple[Points, Points]:
    return (black, white) if color is BLACK else (white, black)


def _komi_parity(komi: float, area: int) -> float:
    """A triangle wave that rises through zero at each komi that allows a draw when the whole board is counted."""
    return 0.5 - abs((komi - area + 0.5) % 2 - 1)
