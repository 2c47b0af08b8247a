"""Folding and reusing a tree give way to other tasks. Work is counted in nodes, and never timed."""

import asyncio

import pytest

from pyengine import Game
from pyengine.search.driver import Plan
from pyengine.search.params import Limits, SearchParams
from pyengine.search.report import Detail
from tests.diagrams import play
from tests.stand_in import stand_in_engine

VISITS = 2000
PARAMS = SearchParams(num_search_threads=1, use_graph_search=False)  # most of the stand-in's lines transpose


@pytest.fixture(autouse=True)
def shortest_slices(monkeypatch):
    """Work on the tree pauses whenever it reads the clock, and playouts never run out of time."""
    monkeypatch.setattr("pyengine.search.driver._TIME_SLICE", 0)
    monkeypatch.setattr("pyengine.search.playouts.monotonic", lambda: 0)


def new_search(engine, game):
    return engine.new_search(game.position, Plan(PARAMS, game.to_play, keeps_ownership=True), reuse_tree=True)


async def grown(engine, game):
    search = new_search(engine, game)
    await engine.run(search, Limits(max_visits=VISITS), keep_tree=True)
    return search


async def about_to_cut(cut):
    """A running search that must first free most of a large tree, with its engine, its game and its task."""
    engine, game = stand_in_engine(), play(Game(9), "C4")
    earlier = await grown(engine, game)
    if cut == "reuse":
        play(game, earlier.report(Detail()).candidates[1].move)
    search = new_search(engine, game)
    assert search.tree is earlier.tree
    running = asyncio.create_task(engine.run(search, Limits(max_visits=2 * VISITS), keep_tree=True))
    await asyncio.sleep(0)
    if cut == "fold":
        search.max_bytes = 0
    return engine, game, search, running


@pytest.mark.parametrize("cut", ["fold", "reuse"])
def test_other_tasks_run_and_get_reports_while_nodes_are_freed(cut):
    async def run():
        _, _, search, running = await about_to_cut(cut)
        sizes = [search.tree.size]
        while sizes[-1] > sizes[0] / 2 and not running.done():
            await asyncio.sleep(0)
            sizes.append(search.tree.size)
            assert not search.has_result or search.report(Detail(ownership=True)).candidates
        search.stop()
        await running
        return sizes

    assert len(set(asyncio.run(run()))) > 3


@pytest.mark.parametrize("cut", ["fold", "reuse"])
@pytest.mark.parametrize("end", ["stop", "clock"])
def test_a_search_ends_without_finishing_the_work_and_the_next_one_does_the_rest(cut, end):
    async def run():
        engine, game, search, running = await about_to_cut(cut)
        full = search.tree.size
        while search.tree.size >= 0.9 * full and not running.done():
            await asyncio.sleep(0)
        search.stop() if end == "stop" else search.hurry_at(0)
        size = search.tree.size
        await running
        assert search.tree.size == size > len(list(search.tree.nodes()))
        assert search.report(Detail()).candidates

        later = new_search(engine, game)
        await engine.run(later, Limits(max_playouts=50))
        assert later.tree is search.tree
        assert (later.new_visits, later.tree.size) == (50, len(list(later.tree.nodes())))
        assert not any(node.virtual_losses for node in later.tree.nodes())

    asyncio.run(run())


def test_folding_keeps_the_roots_moves_and_their_values():
    search = asyncio.run(grown(stand_in_engine(), play(Game(9), "C4")))

    def moves():
        return [(edge.move, edge.visits, edge.child.values) for edge in search.tree.root.edges]

    before = moves()
    for _ in search.tree.fold(100):
        pass
    assert moves() == before
    assert 20 < search.tree.size <= 101
