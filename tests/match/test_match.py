import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from sgfmill import sgf

from pyengine.cli import main

SCRIPT = Path(__file__).with_name("scripted_engine.py")

# Black has columns A to C and White D and E, with a dead white stone on A3. White has played one stone more.
WALLS = "B=C1,C2,C3,C4,C5 W=D1,D2,D3,D4,D5,A3"


def engine(script=""):
    return f'"{sys.executable}" -S "{SCRIPT}" {script}'


class Matches:
    def __init__(self, out):
        self.out = out

    def arguments(self, first, second, *options):
        usual = ["--out", str(self.out), "--size", "5", "--games", "1", "--opening-moves", "0"]
        return ["match", engine(first), engine(second), *usual, *options]

    def play(self, first, second, *options):
        assert main(self.arguments(first, second, *options)) == 0
        return [game["result"] for game in json.loads((self.out / "match.json").read_text())["games"]]

    def record(self, number=1):
        return sgf.Sgf_game.from_bytes((self.out / f"game-{number:04}.sgf").read_bytes())

    def moves(self, number):
        return [node.get_move() for node in self.record(number).get_main_sequence()[1:]]

    def comment(self):
        return self.record().get_last_node().get("C")

    def heard(self, seat):
        return (self.out / f"{seat}-1.log").read_text().splitlines()


@pytest.fixture
def matches(tmp_path):
    return Matches(tmp_path / "a match")


def test_colours_alternate_and_each_opening_is_played_from_both_sides(matches, capsys):
    options = ("--games", "6", "--size", "9", "--opening-moves", "4", "--parallel", "2")
    assert matches.play("", "B=resign W=resign", *options) == ["B+R", "W+R"] * 3
    openings = [tuple(matches.moves(number)[:4]) for number in range(1, 7)]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 3
    assert [matches.record(number).get_player_name("b") for number in (1, 2)] == [
        "Scripted] (first)",
        "Scripted] (second)",
    ]
    shown = capsys.readouterr()
    assert "6 won, 0 lost, 0 drawn" in shown.out
    assert "Elo: +inf (95% interval +77 to +inf)" in shown.out
    assert "6/6" in shown.err


@pytest.mark.parametrize(
    ("rules", "komi", "result"),
    [("chinese", "0.5", "B+4.5"), ("chinese", "5", "0"), ("japanese", "0.5", "B+5.5"), ("tromp-taylor", "0", "W+6.0")],
)
def test_agreed_dead_stones_come_off_where_the_rules_allow_it(matches, rules, komi, result):
    assert matches.play(f"{WALLS} dead=A3", f"{WALLS} dead=a3", "--rules", rules, "--komi", komi) == [result]
    assert matches.record().get_root().get("RE") == result


def test_an_engine_without_an_opinion_accepts_its_opponents(matches):
    assert matches.play(f"{WALLS} dead=A3", f"{WALLS} refuses=final_status_list", "--komi", "0.5") == ["B+4.5"]


@pytest.mark.parametrize(("rules", "result"), [("chinese", "B+4.5"), ("japanese", "B+5.5")])
def test_a_dispute_is_played_out_at_no_cost(matches, rules, result):
    black = "B=C1,C2,C3,C4,C5,pass,pass,A2,A4,B3 dead=A3 knows=kgs-genmove_cleanup"
    assert matches.play(black, WALLS, "--rules", rules, "--komi", "0.5") == [result]
    assert "disagreed" in matches.comment()
    assert "kgs-genmove_cleanup B" in matches.heard("first")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("W=C3", "occupied"),
        ("W=Z9", "not a point"),
        ("W=crash", "exited"),
        ("W=hang", "did not answer"),
        ("W=refuse", "no idea"),
        ("W=flood", "more than 1 MB"),
        ("refuses=play", 'refused "play B C3"'),
    ],
)
def test_a_faulty_engine_forfeits_and_plays_the_next_game(matches, capsys, script, reason):
    results = matches.play(
        "B=C3", f"{script} B=resign", "--games", "2", "--timeout", "5" if "hang" in script else "600"
    )
    assert results == ["B+F", "W+R"]
    assert reason in matches.comment()
    assert reason in capsys.readouterr().err


def test_retaking_a_ko_at_once_forfeits(matches):
    assert matches.play("B=A1,B2,C1,A1", "W=A2,E5,B1") == ["W+F"]
    assert "ko cannot be retaken" in matches.comment()


def test_a_triple_ko_has_no_result(matches):
    black = "B=A1,B2,C1,A9,B8,C9,J2,pass" + ",H1,A1,A9" * 3
    white = "W=A2,A8,J1,H2,G1,E5,E4,B1" + ",B9,J1,B1" * 3
    assert matches.play(black, white, "--size", "9") == ["Void"]
    assert "repeating" in matches.comment()


def test_a_game_past_the_move_limit_has_no_result(matches, capsys):
    assert matches.play("B=A1,A2,A3", "W=E1,E2,E3", "--max-moves", "5") == ["Void"]
    assert "Elo: unknown" in capsys.readouterr().out


def test_a_slow_engine_loses_on_time_without_being_waited_for(matches):
    assert matches.play("B=C3,C4", "W=0.2,D3,hang", "--time", "absolute 3") == ["B+T"]


def test_each_engine_is_told_the_conditions_in_words_that_it_knows(matches, capsys):
    extended, plain = "knows=kata-set-rules,kata-time_settings,time_left", "knows=time_settings,time_left"
    matches.play(extended, plain, "--rules", "japanese", "--size", "7x5", "--time", "byoyomi 0 30 3")
    first, second = matches.heard("first"), matches.heard("second")
    told = {"rectangular_boardsize 7 5", "komi 6.5", "kata-time_settings byoyomi 0 30 3", "time_left B 30.000 3"}
    assert told < set(first)
    assert any('"scoring":"TERRITORY"' in line for line in first)
    assert {"time_settings 0 30 1", "time_left W 30 1", "quit"} < set(second)
    assert capsys.readouterr().err.count("The second engine has no GTP command for the rules") == 1


def test_an_engine_made_for_kgs_is_told_the_rules_by_name(matches):
    matches.play("knows=kgs-rules", "", "--rules", "nz")
    assert "kgs-rules new_zealand" in matches.heard("first")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("interruption", ["SIGINT", "SIGKILL"])
def test_an_interrupted_match_resumes_as_if_nothing_had_happened(matches, tmp_path, capsys, interruption):
    gate = tmp_path / "gate"
    match = (f'"gate={gate}"', "B=resign W=resign", "--games", "4", "--size", "9", "--opening-moves", "2")
    command = [sys.executable, "-m", "pyengine", *matches.arguments(*match)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while not (matches.out / "game-0002.sgf").exists() or matches.heard("first").count("clear_board") < 3:
            assert process.poll() is None
            time.sleep(0.05)
        assert main(matches.arguments(*match)) == 1
        assert "Another match is being played" in capsys.readouterr().err
        process.send_signal(getattr(signal, interruption))
        shown, errors = process.communicate()
    assert "Traceback" not in errors
    assert interruption == "SIGKILL" or "2 won, 0 lost" in shown
    gate.touch()
    written = (matches.out / "game-0001.sgf").stat().st_mtime_ns
    assert matches.play(*match) == ["B+R", "W+R"] * 2
    assert (matches.out / "game-0001.sgf").stat().st_mtime_ns == written

    unbroken = Matches(tmp_path / "unbroken")
    unbroken.play(*match)
    assert unbroken.moves(4) == matches.moves(4)


def test_resuming_with_other_settings_is_refused_and_changes_nothing(matches, capsys):
    matches.play("", "")
    before = (matches.out / "match.json").read_bytes()
    assert main(matches.arguments("", "", "--komi", "6")) == 1
    assert "komi was 7.5 and is now 6.0" in capsys.readouterr().err
    assert (matches.out / "match.json").read_bytes() == before
    assert len(matches.play("", "", "--games", "2", "--parallel", "3")) == 2


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("match.json", '{"version": 2}', "format version 2"),
        ("match.json", '{"version": 1, "settings": {}, "games": [{"number": "1"}]}', "damaged"),
        ("match.json", "[", "damaged"),
        ("game-0001.sgf", "(;)", "no match.json"),
    ],
)
def test_a_folder_that_cannot_be_resumed_is_left_alone(matches, capsys, name, content, reason):
    matches.out.mkdir()
    (matches.out / name).write_text(content)
    assert main(matches.arguments("", "")) == 1
    assert reason in capsys.readouterr().err
    assert (matches.out / name).read_text() == content


def test_an_engine_that_cannot_play_stops_the_match_and_may_be_replaced(matches, capsys):
    assert main(["match", "no-such-engine gtp", engine(), "--out", str(matches.out)]) == 1
    assert "Cannot start no-such-engine" in capsys.readouterr().err
    assert main(matches.arguments("", "refuses=boardsize")) == 1
    assert 'The second engine refused "boardsize 5"' in capsys.readouterr().err
    assert matches.play("", "") == ["W+7.5"]


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--komi", "nan", "Komi must be"),
        ("--rules", "martian", "Unknown rules"),
        ("--time", "5 minutes", "A clock is one of"),
        ("--opening-moves", "13", "at most 12 moves"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(matches, capsys, option, value, reason):
    assert main(matches.arguments("", "", option, value)) == 1
    assert reason in capsys.readouterr().err
    assert not matches.out.exists()
