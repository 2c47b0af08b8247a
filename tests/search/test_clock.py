"""Whole games on a simulated clock."""

import pytest

from pyengine.go import Board, grid_of
from pyengine.search.clock import Clock, TimeControl

LAG = 0.5
CONTROLS = {
    "absolute": TimeControl(300),
    "fischer": TimeControl(30, increment=3),
    "fischer-capped": TimeControl(20, increment=10, main_cap=20, move_cap=8),
    "byoyomi": TimeControl(120, period=10, periods=3),
    "one period": TimeControl(0, period=2, periods=1),
    "canadian": TimeControl(60, period=100, periods=1, stones=25),
}


def board_with(stones, side=19):
    board = Board(grid_of(side, side))
    board.black = board.grid.set_of(range(min(stones, board.grid.area * 2 // 3)))
    return board


def play_out(control, side, moves, choose):
    """The seconds that each move takes, with all of the lag spent. Fails if the flag falls or a period is lost."""
    clock, spent = Clock.start(control), []
    for move in range(moves):
        seconds = choose(clock.allowance(board_with(2 * move, side), LAG))
        seconds += min(LAG, seconds)
        assert seconds <= min(clock.main + clock.period, control.move_cap) + 1e-9, f"move {move}"
        clock = clock.after_move(seconds)
        spent.append(seconds)
    return spent


@pytest.mark.parametrize("side", [9, 19])
@pytest.mark.parametrize("name", CONTROLS)
def test_a_very_long_game_is_not_lost_on_time(name, side):
    assert min(play_out(CONTROLS[name], side, side * side * 2 // 3, lambda allowance: allowance.aim)) > 0.02


@pytest.mark.parametrize("name", ["absolute", "fischer", "fischer-capped", "one period", "canadian"])
def test_not_even_if_every_move_runs_to_its_deadline(name):
    assert len(play_out(CONTROLS[name], 19, 30, lambda allowance: allowance.deadline)) == 30


@pytest.mark.parametrize(
    ("name", "available"), [("absolute", 300), ("fischer", 390), ("byoyomi", 1320), ("canadian", 540)]
)
def test_an_ordinary_game_uses_most_of_its_time(name, available):
    assert sum(play_out(CONTROLS[name], 19, 120, lambda allowance: allowance.aim)) > 0.6 * available


def test_time_that_the_cap_would_take_is_spent():
    capped, free = (Clock.start(TimeControl(60, increment=2, main_cap=cap)) for cap in (60, 1000))
    assert capped.after_move(0.5).main == 60
    assert free.after_move(0.5).main == 61.5
    assert capped.allowance(board_with(0), 0).aim > 2


def test_byo_yomi_loses_periods_and_canadian_overtime_counts_stones():
    clock = Clock.start(CONTROLS["byoyomi"]).after_move(129)
    assert (clock.main, clock.period, clock.periods) == (0, 10, 3)
    assert clock.after_move(11).periods == 2
    clock = Clock.start(TimeControl(5, period=20, periods=1, stones=2)).after_move(8)
    assert (clock.period, clock.stones) == (17, 1)
    assert (clock.after_move(16).period, clock.after_move(16).stones) == (20, 2)


def test_time_left_counts_periods_or_stones():
    assert Clock.start(CONTROLS["byoyomi"]).showing(10, 2).periods == 2
    assert Clock.start(CONTROLS["canadian"]).showing(40, 4).allowance(board_with(0), LAG).aim == pytest.approx(9.45)
    assert Clock.start(CONTROLS["byoyomi"]).showing(0, 0).allowance(board_with(0), LAG).aim == pytest.approx(9.45)


def test_a_clock_at_zero_still_waits_a_moment_for_the_network():
    assert Clock.start(CONTROLS["absolute"]).showing(-1, 0).allowance(board_with(0), LAG) == (0, 1)
