"""KaTrain 1.20's own engine, game and AI classes, with its own config files, against `pyengine analysis`."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pyengine.go import Game
from tests.waiting import wait_until


@pytest.fixture(scope="module")
def katrain(katrain_folder, tmp_path_factory):
    """KaTrain's modules. Nothing here opens a window."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(katrain_folder)
        patch.setenv("KIVY_HOME", str(tmp_path_factory.mktemp("kivy")))
        patch.setenv("KIVY_NO_ARGS", "1")
        patch.setenv("KIVY_LOG_MODE", "PYTHON")
        from katrain.core import ai, base_katrain, constants, engine, game
        from pysgf import Move

        yield SimpleNamespace(ai=ai, base=base_katrain, constants=constants, engine=engine, game=game, Move=Move)


@pytest.fixture(scope="module")
def running(katrain, pyengine, model):
    """The application without its window, and its engine. Only what a user sets in the settings dialog is changed."""
    app = katrain.base.KaTrainBase(force_package_config=True)
    app.controls, app.logged = Mock(), []
    app.log = lambda message, level=0: app.logged.append((level, str(message)))
    settings = {"katago": pyengine, "model": model, "max_visits": 12, "fast_visits": 3, "allow_recovery": False}
    app.engine = katrain.engine.KataGoEngine(app, app.config("engine") | settings)
    yield app
    process = app.engine.katago_process
    app.engine.shutdown(finish=False)
    process.communicate()


@pytest.fixture
def app(katrain, running):
    """Fails a test in which KaTrain would have shown an error."""
    running.engine.on_new_game()
    start = len(running.logged)
    yield running
    error, stderr = katrain.constants.OUTPUT_ERROR, katrain.constants.OUTPUT_KATAGO_STDERR
    logged = running.logged[start:]
    assert not [text for level, text in logged if level == error or (level == stderr and "error" in text.lower())]
    assert not [text for _, text in logged if "'warning':" in text]
    assert running.engine.check_alive()


def new_game(katrain, app, **properties):
    app.game = katrain.game.Game(app, app.engine, game_properties={"SZ": 9, "KM": 6.5, "RU": "japanese"} | properties)
    wait_until(lambda: app.game.root.analysis_complete)
    return app.game


def ai_move(katrain, app, strategy="ai:default"):
    move, node = katrain.ai.generate_ai_move(app.game, strategy, app.config(f"ai/{strategy}"))
    wait_until(lambda: node.analysis_complete)
    return move


def test_the_status_goes_from_starting_to_ready(katrain, app):
    new_game(katrain, app)
    assert app.engine.command[app.engine.command.index("-config") + 1].endswith("analysis_config.cfg")
    lines = [text.lower() for level, text in app.logged if level == katrain.constants.OUTPUT_KATAGO_STDERR]
    statuses = [
        "starting" if "starting" in line else "ready" for line in lines if "starting" in line or "ready" in line
    ]
    assert statuses == ["starting", "ready"]


def test_a_whole_game_is_played_and_scored(katrain, app):
    game, referee = new_game(katrain, app), Game(9, "japanese", cleanup=False)
    while not game.end_result:
        assert len(referee.moves) < 200
        move = ai_move(katrain, app)
        referee.play(move.player, move.gtp())
        assert len(game.current_node.ownership) + 1 == len(game.current_node.policy) == 82
    assert len(referee.moves) > 25
    assert game.end_result[0] == ("B" if game.current_node.score > 0 else "W") or abs(game.current_node.score) < 2


@pytest.mark.parametrize("rules", ["chinese", "korean", "aga", "tt", "nz", "stone_scoring", '{"tax": "ALL"}'])
def test_every_rule_set_is_understood_and_scores_are_blacks(katrain, app, rules):
    game = new_game(katrain, app, RU=rules, KM=-30, SZ="9:7")
    ai_move(katrain, app)
    assert game.root.score > 10
    assert game.current_node.score > 10


@pytest.mark.parametrize("strategy", ["ai:handicap", "ai:antimirror", "ai:simple", "ai:jigo", "ai:policy", "ai:p:rank"])
def test_the_other_opponents_move(katrain, app, strategy):
    new_game(katrain, app, AB=["cc", "gg"], HA=2, KM=0.5)
    moves = [ai_move(katrain, app, strategy) for _ in range(2)]
    assert [(move.player, move.is_pass) for move in moves] == [("W", False), ("B", False)]


def test_pondering_reports_until_it_is_stopped_and_lets_other_queries_through(katrain, app):
    game = new_game(katrain, app)
    game.analyze_extra("ponder")
    wait_until(lambda: game.root.root_visits > 50)
    node = game.play(katrain.Move.from_gtp("E5", "B"))
    wait_until(lambda: node.analysis_complete)
    visits = game.root.root_visits
    wait_until(lambda: game.root.root_visits > visits)
    assert not app.engine.is_idle()
    app.engine.stop_pondering()
    wait_until(app.engine.is_idle)  # which takes the search's last reply


def test_a_new_game_terminates_the_searches_that_fill_every_thread(katrain, app):
    root, reports = new_game(katrain, app).root, []
    for _ in range(14):
        app.engine.request_analysis(
            root, lambda *report: reports.append(report), visits=10**7, time_limit=False, report_every=0.1
        )
    wait_until(lambda: reports)
    app.engine.on_new_game()
    assert new_game(katrain, app).root.root_visits >= 12


def test_alternatives_and_regions_keep_the_search_to_other_moves(katrain, app):
    root, replies = new_game(katrain, app).root, []
    for options in ({"find_alternatives": True}, {"region_of_interest": [0, 2, 0, 1]}):
        app.engine.request_analysis(root, lambda reply, _: replies.append(reply), **options)
        wait_until(app.engine.is_idle)
    wait_until(lambda: len(replies) == 2)
    alternatives, regional = ({info["move"] for info in reply["moveInfos"]} for reply in replies)
    assert alternatives
    assert alternatives.isdisjoint(root.analysis["moves"])
    assert set() < regional - {"pass"} <= {"A1", "B1", "C1", "A2", "B2", "C2"}


def test_an_illegal_move_is_an_error_that_a_sweep_can_ignore(katrain, app):
    node, errors = new_game(katrain, app).play(katrain.Move.from_gtp("E5", "B")), []
    occupied = katrain.Move.from_gtp("E5", "W")
    app.engine.request_analysis(node, errors.append, next_move=occupied)  # shown as an error if its text is another
    app.engine.request_analysis(node, errors.append, error_callback=errors.append, next_move=occupied)
    wait_until(lambda: errors and node.analysis_complete)
    assert [error["error"] for error in errors] == ["Illegal move 1: E5"]
