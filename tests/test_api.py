import asyncio
import threading
from contextlib import aclosing

import pytest

import pyengine
from pyengine import BLACK, WHITE, ConfigError, Engine, Game, open_engine


@pytest.fixture(scope="module")
def engine(net_path):
    with Engine(net_path("b6c96")) as engine:
        yield engine


def test_every_public_name_exists():
    assert all(getattr(pyengine, name) for name in pyengine.__all__)


def test_scores_carry_whose_they_are(engine):
    outlook = engine.analyze(Game(9, komi=40.5), visits=10).outlook
    assert outlook.lead_for(WHITE) == -outlook.lead_for(BLACK) > 20
    assert outlook.winrate_for(WHITE) > 0.9 > 0.1 > outlook.winrate_for(BLACK)
    assert str(outlook).startswith("W+")


@pytest.mark.parametrize("rules", ["tromp-taylor", "japanese"])
def test_a_whole_game_is_legal_and_ends(engine, rules):
    game = Game((6, 5), rules)
    while not game.is_over and len(game.moves) < 200:
        game.play(game.to_play, engine.choose_move(game, visits=12))
    assert game.result


def test_leaving_a_running_analysis_stops_it_and_keeps_its_visits(engine):
    game = Game(7)
    for analysis in engine.analysis(game, every=0.02):
        if analysis.visits > 30:
            break
    assert engine.analyze(game, visits=1).visits >= analysis.visits


def test_a_running_analysis_with_a_limit_ends_on_it(engine):
    assert [each.visits for each in engine.analysis(Game(8), visits=40, every=0.01)][-1] == 40


def test_it_works_inside_a_running_loop_as_in_a_notebook(engine):
    async def cell():
        return engine.analyze(Game(5), visits=20).best_move

    assert asyncio.run(cell()) == "C3"


def test_bad_arguments_are_named(engine, net_path):
    with pytest.raises(ConfigError, match="maxVisits must be a whole number from 1"):
        engine.analyze(Game(9), visits=0)
    with pytest.warns(UserWarning, match="maxVisit is unknown"):
        Engine(net_path("b6c96"), {"maxVisit": 3}).close()


def test_closing_ends_its_threads_and_refuses_more_work(net_path):
    before = set(threading.enumerate())
    with Engine(net_path("b6c96")) as engine:
        unfinished = engine.analysis(Game(5), every=0.01)
        next(unfinished)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    for call in (lambda: next(unfinished), lambda: engine.analyze(Game(5))):
        with pytest.raises(RuntimeError, match="closed"):
            call()


def test_async_calls_overlap(net_path):
    async def run():
        async with open_engine(net_path("b6c96")) as engine, aclosing(engine.analysis(Game(7), every=0.01)) as endless:
            await anext(endless)
            return await asyncio.gather(*(engine.analyze(Game(size), visits=20) for size in (5, 9)))

    assert [each.visits for each in asyncio.run(run())] == [20, 20]
