"""Limits, batching, reuse and memory, with a stand-in for the network."""

import asyncio
import gc
import tracemalloc

import pytest

from pyengine import BLACK, WHITE, Game, InferenceError
from pyengine.engine import AsyncEngine
from pyengine.search.driver import Plan
from pyengine.search.params import Limits, SearchParams
from pyengine.search.report import Detail
from pyengine.search.restrictions import Restrictions
from tests.diagrams import play, random_game
from tests.stand_in import StandIn, stand_in_engine


async def search(engine, game, visits, restrictions=None, **params):
    plan = Plan(SearchParams(**params), game.to_play, restrictions=restrictions or Restrictions())
    running = engine.new_search(game.position, plan, reuse_tree=True)
    await engine.run(running, Limits(max_visits=visits), keep_tree=True)
    return running


def assert_at_rest(finished):
    for node in finished.tree.nodes():
        assert node.virtual_losses == 0
        assert not node.edges or node.visits == 1 + sum(edge.visits for edge in node.edges)


@pytest.mark.parametrize("threads", [1, 16])
@pytest.mark.parametrize("visits", [1, 2, 300])
def test_a_search_makes_exactly_its_visits(visits, threads):
    finished = asyncio.run(search(stand_in_engine(), play(Game(9), "C4"), visits, num_search_threads=threads))
    assert finished.report(Detail()).visits == visits
    assert_at_rest(finished)


@pytest.mark.parametrize("rules", ["tromp-taylor", "chinese", "japanese", "aga-button"])
@pytest.mark.parametrize("size", [2, (3, 2)], ids=str)
def test_tiny_boards_full_of_cycles_and_finished_games(size, rules):
    game = Game(size, rules)
    finished = asyncio.run(search(stand_in_engine(), game, 1500, graph_search_rep_bound=3))
    assert finished.visits == 1500
    assert finished.report(Detail()).best_move in game.legal_moves()
    assert_at_rest(finished)


def test_virtual_losses_fill_batches(monkeypatch):
    monkeypatch.setattr("pyengine.search.driver._TIME_SLICE", 60)  # on a busy machine it would cut batches short
    backend = StandIn()
    asyncio.run(search(stand_in_engine(backend), play(Game(9), "C4"), 400))
    assert sum(backend.batch_sizes) / len(backend.batch_sizes) > 3
    assert backend.most_in_flight == 2


def test_transpositions_share_a_node():
    def nodes(use_graph_search):
        game = play(Game(9), "C4")
        return asyncio.run(search(stand_in_engine(), game, 600, use_graph_search=use_graph_search)).tree.size

    assert nodes(use_graph_search=False) == 600
    assert nodes(use_graph_search=True) < 600


def test_symmetric_moves_are_searched_once_and_reported_for_each():
    finished = asyncio.run(search(stand_in_engine(), Game(9), 60))
    candidates = {each.move: each for each in finished.report(Detail()).candidates}
    corners = [candidates[vertex] for vertex in ("J9", "A9", "A1", "J1")]
    assert [each.mirrors for each in corners] == [None, "J9", "J9", "J9"]
    assert all(each.variation[0] == each.move and each.visits == corners[0].visits for each in corners)


def test_the_tree_is_reused_only_for_a_later_position_under_the_same_plan():
    async def run():
        engine, game = stand_in_engine(), play(Game(9), "C4")
        best = (await search(engine, game, 300)).report(Detail()).candidates[0]
        later = await search(engine, play(game, best.move), 300)
        assert (later.visits, later.new_visits) == (300, 300 - best.visits)
        assert_at_rest(later)
        assert (await search(engine, game, 300)).new_visits == 0
        assert (await search(engine, game, 300, cpuct_exploration=2)).new_visits == 300
        game.undo()
        assert (await search(engine, game, 300, cpuct_exploration=2)).new_visits == 300

    asyncio.run(run())


def test_avoided_moves_are_left_alone_to_their_depth():
    game, restrictions = play(Game(9), "C4"), Restrictions()
    restrictions.allow_only(WHITE, [game.grid.parse("E5"), game.grid.parse("pass")], 1, game.grid)
    restrictions.avoid(BLACK, [game.grid.parse("A9")], 2)
    finished = asyncio.run(search(stand_in_engine(), game, 200, restrictions))
    best, *others = finished.report(Detail()).candidates
    assert best.variation[:3] == ["E5", "B9", "A9"]
    assert {each.move for each in others} <= {"pass"}


def test_with_every_move_avoided_the_search_still_ends():
    game, restrictions = Game(5), Restrictions()
    restrictions.allow_only(BLACK, [], 1, game.grid)
    analysis = asyncio.run(search(stand_in_engine(), game, 20, restrictions)).report(Detail())
    assert (analysis.visits, analysis.candidates, analysis.best_move) == (20, [], "pass")


@pytest.mark.usefixtures("simulated_time")
def test_stop_does_not_wait_for_the_device():
    async def run():
        backend = StandIn()
        engine = stand_in_engine(backend)
        running = engine.new_search(play(Game(9), "C4").position, Plan(SearchParams(), WHITE), reuse_tree=False)
        task = asyncio.create_task(engine.run(running, Limits()))
        while running.visits < 50:
            await asyncio.sleep(0)
        backend.delay = 3600
        await asyncio.sleep(0.05)
        running.stop()
        await task
        assert backend.in_flight
        assert_at_rest(running)

    asyncio.run(asyncio.wait_for(run(), 60))


@pytest.mark.usefixtures("simulated_time")
def test_a_run_of_cached_results_lets_other_tasks_in():
    async def run():
        engine = stand_in_engine()
        running = engine.new_search(Game(2, "tromp-taylor").position, Plan(SearchParams(), BLACK), reuse_tree=False)
        asyncio.get_running_loop().call_later(0.3, running.stop)
        await engine.run(running, Limits())
        assert running.visits > engine.evaluator.rows_run

    asyncio.run(run())


def test_closing_the_engine_ends_a_search_that_needs_no_network():
    async def run():
        engine = stand_in_engine()
        asyncio.get_running_loop().call_later(0.3, engine.close)
        await engine.analyze(Game(2, "tromp-taylor"), visits=10**12)

    with pytest.raises(InferenceError, match="closed"):
        asyncio.run(asyncio.wait_for(run(), 60))


def test_a_time_limit_of_nothing_still_gives_a_move():
    analysis = asyncio.run(stand_in_engine(StandIn(delay=0.01)).analyze(Game(9), seconds=0))
    assert analysis.candidates
    assert analysis.visits < 20


def test_a_device_that_fails_in_mid_search_ends_it_with_the_error():
    async def run():
        backend = StandIn(delay=0.001)
        asyncio.get_running_loop().call_later(0.05, backend.close)
        await stand_in_engine(backend).analyze(Game(9), visits=10**9)

    with pytest.raises(InferenceError, match="broke"):
        asyncio.run(run())


@pytest.mark.parametrize(("size", "visits"), [(9, 4000), pytest.param(19, 12_000, marks=pytest.mark.slow)])
def test_a_long_search_stays_within_the_memory_setting(size, visits):
    game = random_game(size, "chinese", seed=1, length=size * size // 3)
    gc.collect()
    tracemalloc.start()
    try:
        engine = stand_in_engine(maxSearchMemoryMB=8)
        finished = asyncio.run(search(engine, game, visits))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert finished.visits == visits > 3 * finished.tree.size
    assert peak < 8 << 20


def test_a_time_limit_holds_when_no_visit_counts_for_the_root():
    async def run():
        engine, game = AsyncEngine(StandIn(), human_backend=StandIn()), Game(9)
        plan = Plan(SearchParams(human_sl_root_explore_prob_weightless=1.0), game.to_play)
        running = engine.new_search(game.position, plan, reuse_tree=False)
        await engine.run(running, Limits(max_playouts=500, max_time=0))
        return running

    finished = asyncio.run(run())
    assert finished.visits == 1
    assert 2 <= finished.new_visits < 500


def test_with_one_leaf_in_flight_no_ranking_outlives_its_visit_and_nothing_lags():
    finished = asyncio.run(search(stand_in_engine(), play(Game(9), "C4"), 400, num_search_threads=1))
    for node in finished.tree.nodes():
        assert node.ranking is None
        assert node.update_at == (node.visits if node.edges else 0)


def test_values_lag_by_a_small_share_and_the_root_catches_up():
    game, params = (
        play(Game(9), "C4"),
        {"num_search_threads": 32, "use_graph_search": False, "use_noise_pruning": False},
    )
    finished = asyncio.run(search(stand_in_engine(), game, 1500, **params))
    nodes = list(finished.tree.nodes())
    assert any(node.update_at > node.visits for node in nodes)
    assert_at_rest(finished)
    assert all(node.update_at <= node.visits * 17 / 16 for node in nodes)
    root = finished.tree.root
    assert root.weight == pytest.approx(1 + sum(edge.weight for edge in root.edges))
