from math import inf

import pytest

from pyengine.match.clock import MatchTimeControl, RefereeClock, TimeControlError
from pyengine.match.settings import MatchError, split_command
from pyengine.match.standings import elo, share_interval


@pytest.mark.parametrize(
    ("command", "windows", "words"),
    [
        (r'"C:\Program Files\kg.exe" -model C:\o\'b.gz', True, [r"C:\Program Files\kg.exe", "-model", r"C:\o\'b.gz"]),
        (r'\\host\kg.exe -x "a b\"', True, [r"\\host\kg.exe", "-x", "a b\\"]),
        (r"my\ engine 'a b' c#d", False, ["my engine", "a b", "c#d"]),
    ],
)
def test_commands_split_as_their_system_would(command, windows, words):
    assert split_command(command, windows=windows) == words


@pytest.mark.parametrize("command", ["", "  ", 'engine "open'])
def test_a_broken_command_is_refused(command):
    with pytest.raises(MatchError):
        split_command(command)


@pytest.mark.parametrize(
    ("control", "spent", "available", "time_left"),
    [
        ("absolute 60", [10, 20], 30, "30.000 0"),
        ("fischer 60 5", [10, 1], 59, "59.000 0"),
        ("byoyomi 60 10 3", [50], 40, "10.000 0"),
        ("byoyomi 60 10 3", [65, 9, 9], 30, "10.000 3"),
        ("byoyomi 60 10 3", [85], 10, "10.000 1"),
        ("canadian 10 30 3", [15, 5], 20, "20.000 1"),
        ("canadian 10 30 3", [15, 5, 19], 30, "30.000 3"),
    ],
)
def test_clocks_run_down(control, spent, available, time_left):
    clock = RefereeClock(MatchTimeControl.parse(control))
    for seconds in spent:
        clock.spend(seconds)
    assert (clock.available, clock.time_left(extended=True)) == (available, time_left)


@pytest.mark.parametrize("text", ["", "absolute", "absolute 0", "absolute nan", "fischer 5 -1", "byoyomi 1 1 1.5"])
def test_an_impossible_clock_is_refused(text):
    with pytest.raises(TimeControlError):
        MatchTimeControl.parse(text)


def test_the_interval_is_wilsons():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert [elo(share) for share in (0, 0.5, 10 / 11, 1)] == pytest.approx([-inf, 0, 400, inf])
