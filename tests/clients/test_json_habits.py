"""What Ogatak and LizzieYzy's batch analysis rely on, and inputs from bug reports. Neither program is run."""

import json
import re

import pytest

from tests.clients.processes import Analysis
from tests.clients.queries import KO, SUICIDE, USUAL, played

QUICK = USUAL | {"id": "q", "maxVisits": 5}
ENDLESS = USUAL | {"id": "endless", "maxVisits": 10**6, "reportDuringSearchEvery": 0.05}


@pytest.fixture(scope="module")
def start(pyengine, model, tmp_path_factory):
    config = tmp_path_factory.mktemp("config") / "analysis.cfg"
    config.write_text("reportAnalysisWinratesAs = BLACK\nnumAnalysisThreads = 2\nlogDir = analysis_logs\n")
    return lambda: Analysis(pyengine, "analysis", "-config", config, "-model", model, "-quit-without-waiting")


@pytest.fixture(scope="module")
def engine(start):
    """Every line that a test reads from it is parsed as JSON, as Ogatak demands."""
    with start() as engine:
        engine.log(until="ready to begin handling requests")
        yield engine
        assert engine.finish() == []


def test_ogatak_reads_three_numbers_from_the_version(engine):
    reply = engine.ask(id="query_version", action="query_version")
    assert reply["action"] == "query_version"
    assert tuple(map(int, re.fullmatch(r"(\d+)\.(\d+)\.(\d+)", reply["version"]).groups())) >= (1, 12, 0)


def test_ogataks_29x29_probe_fails(engine):
    reply = engine.ask(**QUICK | {"id": "test_bs29", "boardXSize": 29, "boardYSize": 29, "moves": []})
    assert (reply["id"], reply["field"], "error" in reply) == ("test_bs29", "boardXSize", True)


def test_ogatak_gets_an_early_first_report_and_then_the_echo_of_terminate(engine):
    assert engine.ask(**ENDLESS | {"reportDuringSearchEvery": 1e5, "firstReportDuringSearchAfter": 0.05})["rootInfo"]
    stop = {"id": "stop!endless", "action": "terminate", "terminateId": "endless"}
    assert engine.ask(**stop) == stop
    assert engine.reply()["isDuringSearch"] is False


@pytest.mark.parametrize("target", ["q", "never sent"])
def test_ogataks_terminate_is_echoed_for_a_finished_or_unknown_query(engine, target):
    assert engine.ask(**QUICK)["isDuringSearch"] is False
    stop = {"id": "stop", "action": "terminate", "terminateId": target}
    assert engine.ask(**stop) == stop


def test_ogatak_can_clear_the_cache(engine):
    assert engine.ask(id="c", action="clear_cache") == {"id": "c", "action": "clear_cache"}


@pytest.mark.parametrize("rules", ["tromp-taylor", {"scoring": "AREA", "ko": "SIMPLE", "whiteHandicapBonus": "N"}])
def test_lizzieyzys_batches_are_from_the_side_to_move(engine, rules):
    settings = {"reportAnalysisWinratesAs": "SIDETOMOVE"}
    batch = {"rules": rules, "komi": 40.5, "analyzeTurns": [0, 1], "includePVVisits": True}
    engine.query(**QUICK | batch, overrideSettings=settings)
    best = {reply["turnNumber"]: reply["moveInfos"][0] for reply in (engine.reply(), engine.reply())}
    assert best[0]["winrate"] < 0.2 < 0.8 < best[1]["winrate"]
    assert all(len(info["pvVisits"]) == len(info["pv"]) for info in best.values())


def test_closing_the_input_ends_an_endless_search(start):
    with start() as engine:
        assert engine.ask(**ENDLESS)["isDuringSearch"]
        assert all(json.loads(line)["id"] == "endless" for line in engine.finish())


@pytest.mark.parametrize(
    ("field", "value"),
    [("komi", 3.75), ("komi", "7,50"), ("rules", "martian"), pytest.param("rules", '{"":' + "[" * 99_999, id="deep")],
)
def test_a_bad_komi_or_rule_is_blamed_and_the_engine_lives(engine, field, value):
    reply = engine.ask(**QUICK | {field: value})
    assert (reply["field"], "error" in reply) == (field, True)
    assert engine.ask(**QUICK)["moveInfos"]


@pytest.mark.parametrize("moves", [f"{KO} BA1", "BC3 BG7 WE5 WE6", SUICIDE])
def test_moves_that_records_really_hold_are_tolerated(engine, moves):
    assert engine.ask(**QUICK | {"moves": played(moves)})["turnNumber"] == len(moves.split())


def test_an_occupied_point_is_named_in_katagos_words(engine):
    assert engine.ask(**QUICK | {"moves": played("BC3 WD4 BD4")})["error"] == "Illegal move 2: D4"
