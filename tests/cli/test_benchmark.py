"""`benchmark` and `genconfig`, with the real network on a small board."""

import io
import re

import pytest

from pyengine.cli import main
from pyengine.config import Config
from pyengine.measuring.benchmark import Measurement

LINE = re.compile(
    r"numSearchThreads = +(\d+): 2 / 2 positions, visits/s = [\d.]+ nnEvals/s = [\d.]+ nnBatches/s = [\d.]+ "
    r"avgBatchSize = ([\d.]+) \([\d.]+ secs\) \(EloDiff (baseline|[-+]\d+)\)"
)


@pytest.fixture
def run(net_path, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *arguments, answers=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        settings = ["-override-config", "defaultBoardSize=5,onnxNumThreads=1"]
        status = main([command, "-model", str(net_path("b6c96")), *settings, *arguments])
        return status, *capsys.readouterr()

    return run


def test_a_line_for_each_thread_count_then_one_recommendation(run):
    status, out, _ = run("benchmark", "-t", "1,8", "-v", "40", "-n", "2", "-fixed-batch-size", "2")
    single, several = LINE.findall(out)
    assert (status, single) == (0, ("1", "1.00", "baseline"))
    assert (several[0], 1 < float(several[1]) <= 2) == ("8", True)
    assert out.count("(recommended)") == 1


def test_tuning_doubles_the_count_on_the_positions_of_a_record(run, tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[6:4];B[cc];W[db])")
    _, out, _ = run("benchmark", "-tune", "-v", "8", "-n", "2", "-sgf", "game.sgf")
    assert [threads for threads, *_ in LINE.findall(out)][:3] == ["1", "2", "4"]
    assert "8 visits on 6x4" in out


def test_a_bad_number_gives_the_range(run):
    status, _, err = run("benchmark", "-v", "1")
    assert (status, "visits must be a whole number from 2" in err) == (1, True)


def test_a_doubling_is_worth_250_elo_and_a_thread_costs_7_at_800_visits_and_2_at_5000():
    def elo(threads, visits):
        return Measurement(threads, 1, visits=visits, seconds=1).elo(seconds_per_move=1)

    assert elo(0, 200) - elo(0, 100) == pytest.approx(250)
    assert (elo(1, 800) - elo(2, 800), elo(1, 5000) - elo(2, 5000)) == pytest.approx((7, 2), abs=0.4)


def test_genconfig_asks_again_after_a_bad_answer_and_tunes(run):
    status, out, _ = run("genconfig", "-v", "4", answers="martian\njapanese\n-3\n200\nnone\ny\n")
    config = Config.read(["gtp.cfg"])
    assert (status, "Unknown rules" in out, "maxVisits must be" in out) == (0, True, True)
    values = [config.get(key, str) for key in ("rules", "maxVisits", "maxTime", "ponderingEnabled", "allowResignation")]
    assert values == ["japanese", "200", None, "true", "true"]
    assert re.search(rf"= +{config.get('numSearchThreads', int)}: .*\(recommended\)", out)


def test_genconfig_without_questions_keeps_what_it_is_given_and_never_replaces_unasked(run, tmp_path):
    arguments = ("genconfig", "-non-interactive", "-override-config", 'numSearchThreads=3,logDir=a#"b\\')
    (tmp_path / "gtp.cfg").write_text("mine")
    assert (run(*arguments)[0], (tmp_path / "gtp.cfg").read_text()) == (1, "mine")
    status, _, err = run(*arguments, "-overwrite")
    config = Config.read(["gtp.cfg"])
    assert (status, config.get("numSearchThreads", int), config.get("logDir", str)) == (0, 3, 'a#"b\\')
    assert [line.split()[3] for line in err.splitlines() if line.startswith("Warning")] == ["logDir"]


def test_genconfig_adds_no_rules_to_those_given_one_by_one(run):
    status, _, _ = run("genconfig", "-non-interactive", "-override-config", "numSearchThreads=3,koRule=SIMPLE")
    config = Config.read(["gtp.cfg"])
    assert (status, config.get("koRule", str), "rules" in config) == (0, "SIMPLE", False)
