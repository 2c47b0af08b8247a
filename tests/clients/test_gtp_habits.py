"""What Sabaki, Lizzie and LizzieYzy rely on, and inputs from bug reports. None of these programs is run."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.clients.processes import Gtp

VERTEX = re.compile(r"[A-HJ-T][0-9]{1,2}|pass")
SETTINGS = ("-override-config", "maxVisits=10,logDir=gtp_logs,ponderingEnabled=true,maxTimePondering=0.2")


@pytest.fixture(scope="module")
def running(pyengine, model):
    with Gtp(pyengine, "gtp", "-model", model, *SETTINGS) as engine:
        yield engine


@pytest.fixture
def engine(running):
    for command in ("boardsize 9", "clear_board", "kata-set-rules chinese", "komi 7.5", "kata-time_settings none"):
        running.ask(command)
    return running


def stones(engine):
    rows = [line[3:] for line in engine.ask("showboard").splitlines() if re.match(r"[ \d]\d ", line)]
    return "".join(rows).count("X"), "".join(rows).count("O")


def first_report(engine, command):
    engine.send(command)
    assert engine.line() == "="
    return engine.line()


def interrupt(engine, command):
    """The reply to a command that is sent while an analysis runs."""
    engine.send(command)
    assert all(line.startswith("info move ") for line in engine.reply().splitlines())
    return engine.reply()


@pytest.mark.parametrize("size", ["boardsize 13", "rectangular_boardsize 13 11"])
def test_sabaki_syncs_a_board_without_one_refusal(engine, size):
    setup = ("play B C3", "play B C4", "play W D3", "play W D4")
    for command in ("komi 0.5", size, "clear_board", "set_free_handicap K10 K4", *setup, "play B pass", "undo", "undo"):
        assert engine.ask(command) == ""
    assert (stones(engine), engine.ask("get_komi")) == ((4, 1), "0.5")


def test_sabaki_picks_kata_analyze(engine):
    listed = engine.ask("list_commands").split("\n")
    assert next(name for name in ("analyze", "kata-analyze", "lz-analyze") if name in listed) == "kata-analyze"
    assert "genmove_analyze" not in listed
    assert "kata-genmove_analyze" in listed


@pytest.mark.parametrize("command", ["kata-analyze B 5", "lz-analyze B 5"])
def test_sabaki_reads_variations_last_and_interrupts_with_protocol_version(engine, command):
    for info in first_report(engine, command).split("info ")[1:]:
        assert all(VERTEX.fullmatch(word) for word in info.partition(" pv ")[2].split() or [""])
    assert interrupt(engine, "protocol_version") == "= 2"


def test_sabaki_gets_a_move_after_the_analysis(engine):
    *_, last = engine.ask("kata-genmove_analyze B 5").split("\n")
    assert VERTEX.fullmatch(last.removeprefix("play "))
    assert stones(engine) == (1, 0)


def test_an_empty_line_ends_the_stream_and_draws_no_reply(engine):
    first_report(engine, "kata-analyze 5")
    assert interrupt(engine, "\n1 name") == "=1 KataGo"


def test_sabakis_quit_ends_the_process_in_the_middle_of_an_analysis(pyengine, model):
    with Gtp(pyengine, "gtp", "-model", model) as engine:
        first_report(engine, "kata-analyze 5")
        assert interrupt(engine, "quit") == "= "
        assert engine.process.wait(60) == 0  # with its input still open


def test_lizzie_can_tell_the_log_from_the_replies(pyengine, model):
    with Gtp(pyengine, "gtp", "-model", model, *SETTINGS, merge_stderr=True) as engine:
        commands = ("name", "version", "boardsize 9", "kata-set-rules japanese", "play B E5", "genmove W", "dance")
        for number, command in enumerate(commands, start=1):
            engine.send(f"{number} {command}")
        lines = engine.finish()
    replies = [line for line in lines if line.startswith(("=", "?"))]
    assert [line.split(" ")[0] for line in replies] == ["=1", "=2", "=3", "=4", "=5", "=6", "?7"]
    assert replies[0].startswith("=1 KataGo")
    assert any("logDir" in line for line in lines)
    assert not [line for line in lines if line.startswith(("info", "play")) or " -> " in line]


def test_lizzie_splits_on_single_spaces_and_interrupts_with_name(engine):
    engine.send("7 kata-analyze 5 ownership true")
    assert engine.line() == "=7"
    moves, _, ownership = engine.line().partition(" ownership ")
    assert len([float(word) for word in ownership.split(" ")]) == 81
    for info in moves.split("info ")[1:]:
        words = info.rstrip(" ").split(" ")
        values = dict(zip(words[::2], words[1::2], strict=False))
        assert "" not in words
        assert values["move"] == values["pv"]
        assert values["visits"].isdigit()
        assert all(abs(float(values[key])) < 100 for key in ("winrate", "lcb", "prior", "scoreMean", "scoreStdev"))
    assert interrupt(engine, "8 name") == "=8 KataGo"


def test_lizzieyzy_starts_up(engine):
    major, minor = engine.ask("version").split(".")[:2]
    assert (int(major), int(minor)) >= (1, 11)
    assert engine.ask("list_commands").startswith("protocol_version\n")
    assert float(engine.ask("kata-get-param playoutDoublingAdvantage")) == 0
    assert float(engine.ask("kata-get-param analysisWideRootNoise")) == 0.04
    (rules,) = engine.ask("kata-get-rules").splitlines()
    assert json.loads(rules)["scoring"] == "AREA"
    assert engine.exchange("komi 999") == "? unacceptable komi"


def test_lizzieyzy_sets_up_a_timed_handicap_game(engine):
    engine.ask('kata-set-rules {"scoring":"TERRITORY","ko":"SIMPLE","suicide":false,"tax":"SEKI","hasButton":false}')
    engine.ask("kata-set-param analysisWideRootNoise 0.04")
    engine.ask("kata-time_settings byoyomi 60 10 3")
    assert len(set(engine.ask("place_free_handicap 3").split())) == 3
    engine.ask("time_left W 10 2")
    engine.ask("clear_cache")
    assert VERTEX.fullmatch(engine.ask("genmove W"))
    assert stones(engine) == (3, 1)
    assert "whiteOwnership" in engine.ask("kata-raw-nn 0").split()


def test_lizzieyzy_asks_for_every_map_and_stops_with_stop(engine):
    report = first_report(engine, "kata-analyze 5 ownership true pvVisits true movesOwnership true")
    moves, _, ownership = report.partition(" ownership ")
    assert len(ownership.split()) == 81
    for info in moves.split("info ")[1:]:
        variation, visits, owners = (part.split() for part in re.split(" pv | pvVisits | movesOwnership ", info)[1:])
        assert (len(visits), len(owners)) == (len(variation), 81)
    assert interrupt(engine, "stop") == "= "


def test_a_decimal_comma_never_gives_another_komi(engine):
    engine.ask("komi 0.5")
    reply = engine.exchange("komi 7,50")
    assert engine.ask("get_komi") == ("7.5" if reply.startswith("=") else "0.5")


def test_an_unknown_rule_name_changes_nothing(engine):
    before = engine.ask("kata-get-rules")
    assert engine.exchange("kata-set-rules martian").startswith("? ")
    assert engine.ask("kata-get-rules") == before


def test_a_record_of_another_size_can_be_played_on(engine, tmp_path):
    (tmp_path / "a game.sgf").write_text("(;SZ[13];B[jd];W[dj])")
    engine.ask(f"loadsgf {tmp_path / 'a game.sgf'}")
    assert VERTEX.fullmatch(engine.ask("genmove B"))
    assert stones(engine) == (2, 1)


def test_name_is_answered_while_the_network_is_still_downloading(pyengine, model, tmp_path, monkeypatch):
    released = threading.Event()

    class Slow(SimpleHTTPRequestHandler):
        def do_GET(self):
            released.wait(120)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Slow, directory=Path(model).parent)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.delenv("PYENGINE_NETS", raising=False)
        monkeypatch.setenv("PYENGINE_CACHE", str(tmp_path))
        monkeypatch.setenv("PYENGINE_NETS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with Gtp(pyengine, "gtp", "-model", "b6c96", *SETTINGS) as engine:
            assert engine.ask("name") == "KataGo"
            released.set()
            assert any("b6c96" in line and "%" in line for line in engine.log(until="GTP ready"))
            assert VERTEX.fullmatch(engine.ask("genmove B"))
