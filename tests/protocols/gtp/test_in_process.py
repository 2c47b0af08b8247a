"""What needs files, the log, or a back end that is slow or broken on demand."""

import asyncio
import time

import pytest

from pyengine import Game
from pyengine.config import Config, ConfigError
from pyengine.protocols.gtp import GtpProtocol
from tests.protocols.gtp.client import Refused
from tests.stand_in import StandIn, stand_in_engine
from tests.waiting import wait_until

NEVER = 10_000  # seconds


async def endless_download():
    await asyncio.sleep(NEVER)


def test_loadsgf_brings_the_size_rules_and_position(gtp, tmp_path):
    path = tmp_path / "my 棋譜.sgf"
    path.write_text("(;SZ[5]KM[2.5]RU[Japanese]AB[aa];W[cc];B[cd];B[dd](;W[bb])(;W[ee]))")
    assert gtp(f"loadsgf {path}", "printsgf").endswith("KM[2.5]RU[Japanese]AB[aa];W[cc];B[cd];B[dd];W[bb])")
    assert gtp(f"loadsgf {path} 3", "printsgf").endswith(";W[cc];B[cd])")
    assert "Next player: Black" in gtp("komi 3", "showboard")
    assert gtp("genmove b")[0] in "ABCDE"


def test_a_printed_game_loads_back(gtp, tmp_path):
    gtp("boardsize 6 4", "kata-set-rules aga-button", "komi -2", "set_position w a1 b f4", "play w c2", "play b pass")
    board = gtp("showboard")
    assert gtp(f"printsgf {tmp_path}/game.sgf", "boardsize 9", "kgs-rules japanese") == ""
    assert gtp(f"loadsgf {tmp_path}/game.sgf", "showboard") == board


@pytest.mark.parametrize("content", ["not a game", "(;SZ[25];B[aa])"])
def test_a_record_that_cannot_be_loaded_changes_nothing(gtp, tmp_path, content):
    (tmp_path / "game.sgf").write_text(content)
    board = gtp("play b d4", "showboard")
    with pytest.raises(Refused):
        gtp(f"loadsgf {tmp_path}/game.sgf")
    assert gtp("showboard") == board


def test_chat_goes_to_the_log(open_gtp):
    gtp = open_gtp(ogsChatToStderr=True)
    move = gtp("genmove b")
    (line,) = gtp.host.log
    assert line.startswith("MALKOVICH:Visits 12 Winrate ")
    assert f" PV {move}" in line


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "chinese", "koRule": "SIMPLE"},
        {"friendlyPass": True, "cleanupBeforePass": True},
        {"defaultBoardSize": 25},
        {"resignThreshold": 0.5},
    ],
)
def test_bad_settings_are_refused_by_name(settings):
    with pytest.raises(ConfigError, match=list(settings)[-1]):
        GtpProtocol(stand_in_engine(), Config(settings))


def test_the_session_can_be_set_up_while_the_network_loads(connect):
    gtp = connect(endless_download())
    gtp("name", "version", "list_commands", "boardsize 9", "play b e5", "kata-get-param analysisWideRootNoise")
    stream = gtp.start("kata-analyze 1", lines=0)
    assert gtp("name") == "KataGo"
    assert stream.text() == "=\n\n"


def test_an_interruption_does_not_wait_for_the_batch(connect):
    backend = StandIn(delay=NEVER)
    gtp = connect(stand_in_engine(backend))
    gtp.start("kata-analyze 1", lines=0)
    wait_until(lambda: backend.in_flight)
    assert gtp("name") == "KataGo"


def test_a_broken_device_ends_the_reply_and_not_the_session(connect):
    backend = StandIn()
    backend.is_broken = True
    gtp = connect(stand_in_engine(backend), maxVisits=5)
    with pytest.raises(Refused, match="stand-in broke"):
        gtp("genmove b")
    assert gtp.raw("kata-analyze 1") == "=\n\n"
    assert "stand-in broke" in gtp.host.log[0]
    backend.is_broken = False
    assert gtp("genmove b") != "pass"


@pytest.mark.parametrize("clock", ["absolute 0.2", "byoyomi 0 0.1 1", "canadian 0 0.2 3", "fischer 0.1 0.1"])
def test_the_clock_gets_legal_moves_from_a_network_that_stops_answering(connect, clock):
    backend = StandIn()
    gtp = connect(stand_in_engine(backend), defaultBoardSize=9)
    gtp(f"kata-time_settings {clock}")
    backend.delay = NEVER
    game = Game(9, "tromp-taylor")
    for color in "bwbw":
        game.play(color, gtp(f"genmove {color}"))
    assert game.position.board.empty.bit_count() == 77


def test_the_clock_does_not_wait_for_a_download(connect):
    assert connect(endless_download())("time_left b 0.2 0", "genmove b") == "D16"


def test_the_graph_is_built_before_a_clock_runs(connect):
    backend = StandIn()
    gtp = connect(stand_in_engine(backend))
    gtp("boardsize 9")
    assert not backend.batch_sizes
    gtp("time_settings 60 0 0", "boardsize 13")
    assert backend.batch_sizes == [1, 1]


@pytest.mark.usefixtures("simulated_time")
def test_the_last_period_is_searched_to_its_end(connect):
    """There the time to aim for is also the deadline, and the search must not be thrown away."""
    gtp = connect(stand_in_engine(), lagBuffer=0, defaultBoardSize=9)
    assert gtp("kgs-time_settings byoyomi 0 1 1", "kata-search_analyze b").startswith("info move ")


@pytest.mark.usefixtures("simulated_time")
def test_a_delay_gives_way_to_the_clock(connect):
    gtp = connect(stand_in_engine(), delayMoveScale=NEVER, maxVisits=2)
    assert gtp("time_settings 1 0 0", "genmove b") != "pass"


def test_pondering_grows_the_tree_that_the_next_move_uses(connect):
    engine = stand_in_engine()
    gtp = connect(engine, ponderingEnabled=True, maxPlayouts=2, chosenMoveTemperatureEarly=0, defaultBoardSize=7)
    gtp("genmove b")
    wait_until(lambda: engine.evaluator.rows_run > 200)
    gtp("showboard")
    wait_until(lambda: engine.evaluator.rows_run > 400)
    gtp(f"play w {gtp('kata-search w')}", "time_left b 1000 0")
    assert gtp.root_visits("b") > 20


@pytest.mark.parametrize(
    "line", ["stop", "undo", "clear_board", "kata-search w", "kata-set-param ponderingEnabled false"]
)
def test_pondering_ends(connect, line):
    engine = stand_in_engine()
    gtp = connect(engine, ponderingEnabled=True, maxVisits=2, defaultBoardSize=7)
    gtp("genmove b")
    wait_until(lambda: engine.evaluator.rows_run > 20)
    gtp(line)
    rows = engine.evaluator.rows_run
    time.sleep(0.15)
    assert engine.evaluator.rows_run <= rows + engine.evaluator.capacity
