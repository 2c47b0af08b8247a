"""Verdicts on life-and-death problems, with a real network."""

import asyncio

import pytest

from benchmarks.problems import is_true
from benchmarks.shapes import read_shapes
from pyengine.go import PASS, Game
from pyengine.launch import open_engine
from pyengine.play.problem.judge import Verdict
from pyengine.play.problem.session import ProblemSession
from pyengine.play.problem.stage import CLOSE_MARGIN, Cut
from tests.diagrams import vertices

SHAPES = {shape.name: shape for shape in read_shapes()}


@pytest.fixture(scope="module")
def with_session(net_path):
    def run(use):
        async def main():
            config = {"onnxNumThreads": 1, "onnxAutoTune": False, "nnRandomize": False}
            async with open_engine(net_path("b6c96"), config) as engine:
                return await use(ProblemSession(engine.evaluator))

        return asyncio.run(main())

    return run


def test_a_cut_keeps_the_stones_and_the_edges_that_they_are_near():
    for shape in SHAPES.values():
        board = shape.after().position.board
        cut = Cut.around(board, shape.region, 0, CLOSE_MARGIN)
        small = cut.board(board)
        for whole, part in ((board.black, small.black), (board.white, small.white)):
            assert sorted(map(cut.outward, cut.grid.points_in(part))) == sorted(shape.grid.points_in(whole))
        assert cut.inward(board.atari) == small.atari
        assert cut.inward(board.two_liberties) == small.two_liberties


@pytest.mark.parametrize(
    "name",
    [
        "straight three, live, side",
        "bulky five, kill, corner",
        pytest.param("snapback, kill, side", marks=pytest.mark.slow),
        pytest.param("capturing race, kill, side", marks=pytest.mark.slow),
    ],
)
def test_hints_lead_to_the_solution_and_a_wrong_move_is_refuted(with_session, name):
    shape = SHAPES[name]

    async def solve(session):
        refuted = await session.answer(shape.after(shape.marked["-"][0]), shape.region)
        game = shape.after()
        while len(game.moves) < 12:
            game.play(shape.solver, shape.grid.vertices[await session.hint(game, shape.region)])
            found = await session.answer(game, shape.region)
            if found.verdict is not Verdict.ON_TRACK:
                break
            game.play(game.to_play, shape.grid.vertices[found.reply])
        return refuted, found, game

    refuted, found, game = with_session(solve)
    assert refuted.verdict is Verdict.FAILED
    assert refuted.reply != PASS
    assert found.verdict is Verdict.SOLVED
    assert game.moves[0][1] in shape.right_moves
    assert {vertex for _, vertex in game.moves} <= vertices(game, shape.region)


@pytest.mark.slow
def test_a_seki_that_the_network_misreads_gets_no_false_verdict(with_session):
    shape = SHAPES["seki, live, side"]

    async def verdicts(session):
        moves = [*shape.right_moves, *shape.marked["-"]]
        return [(await session.answer(shape.after(move), shape.region)).verdict for move in moves]

    right, *wrong = with_session(verdicts)
    assert right in (Verdict.ON_TRACK, Verdict.SOLVED, Verdict.UNSURE)
    assert set(wrong) <= {Verdict.FAILED, Verdict.UNSURE}


@pytest.mark.slow
def test_a_ko_is_a_solution_only_where_there_is_nothing_better(with_session):
    lesser = next(shape for shape in SHAPES.values() if shape.lesser_kos)
    best = SHAPES["ko in the corner, kill, corner"]
    found = with_session(lambda session: session.answer(lesser.after(lesser.lesser_kos[0]), lesser.region))
    assert found.verdict is Verdict.ONLY_KO
    assert is_true(
        with_session(lambda session: session.answer(best.after(best.right_moves[0]), best.region)), "right", best
    )


def test_where_no_stones_are_at_stake_there_is_an_answer_in_the_region_and_no_verdict(with_session):
    game = Game(9)
    game.play(game.to_play, "C3")
    corner = {f"{column}{row}" for column in "ABCD" for row in range(1, 5)}
    found = with_session(lambda session: session.answer(game, game.grid.set_of(map(game.grid.parse, corner))))
    assert found.verdict is Verdict.UNSURE
    assert game.grid.vertices[found.reply] in corner - {"C3"}
