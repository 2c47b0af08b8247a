"""Verdicts on life-and-death problems, with a real network."""

import asyncio

import numpy as np
import pytest

from benchmarks.collection import PARTS, read_collection
from benchmarks.problems import is_true, marked_trials
from benchmarks.shapes import read_shapes
from pyengine.go import PASS, Game
from pyengine.inference.backend import InferenceError
from pyengine.launch import open_engine
from pyengine.lineup import STRONG
from pyengine.play.problem import requests
from pyengine.play.problem.comparison import Comparison, Fate, Verdict
from pyengine.play.problem.session import ProblemSession
from pyengine.play.problem.stage import Cut, may_run
from tests.diagrams import diagram, play, vertices

SHAPES = {shape.name: shape for shape in read_shapes()}
CONFIG = {"onnxNumThreads": 1, "onnxAutoTune": False, "nnRandomize": False}
SPEED = 20  # evaluations a second on 19x19, which keeps the readings short
RIGHT = (Verdict.ON_TRACK, Verdict.SOLVED)
STRAIGHT_THREE = """
    . . . O X
    O O O O X
    X X X X X
"""


def in_corner(drawing, side=13):
    """A game with the drawing at the top left."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    rows += [[]] * (side - len(rows))
    return diagram("\n".join(" ".join(row + ["."] * (side - len(row))) for row in rows))


def cut_of(game, *played):
    grid = game.grid
    return Cut.around(game.position.board, grid.on_board, grid.set_of(map(grid.parse, played)))


def compared(played, rival, *, swing=1.9, shortfall=1.9):
    """Scores are beside a pass's. A pair is the scores if the solver loses the ko, and if the solver wins it."""
    pairs = (score if isinstance(score, tuple) else (score, score) for score in (played, rival, 0))
    return Comparison(*(Fate(*pair, np.zeros(1, np.float32)) for pair in pairs), swing, shortfall)


@pytest.fixture(scope="module")
def with_session(net_path):
    def run(use):
        async def main():
            async with open_engine(net_path("b6c96"), CONFIG) as engine:
                return await use(ProblemSession(engine, SPEED))

        return asyncio.run(main())

    return run


def test_a_cut_keeps_the_stones_and_the_edges_that_they_are_near():
    for shape in SHAPES.values():
        board = shape.after().position.board
        cut = Cut.around(board, shape.region, 0)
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


@pytest.mark.parametrize(
    ("comparison", "verdict"),
    [
        pytest.param(compared(15, 1, shortfall=0), Verdict.ON_TRACK, id="the only move that kills"),
        pytest.param(compared(1, 15), Verdict.FAILED, id="no better than a pass"),
        pytest.param(compared(12, 15, shortfall=0.1), Verdict.ON_TRACK, id="kills too, for fewer points"),
        pytest.param(compared(5, 1, swing=0.5, shortfall=0), Verdict.ON_TRACK, id="a small tesuji that stands out"),
        pytest.param(compared(3, 2.8, swing=0.3, shortfall=0), Verdict.UNSURE, id="the best of moves that all fail"),
        pytest.param(compared(0, 4, swing=0.1, shortfall=0.1), Verdict.UNSURE, id="loses only open space"),
        pytest.param(compared(8, 10, shortfall=0.5), Verdict.UNSURE, id="a little worse"),
        pytest.param(compared((0, 15), 15, shortfall=1), Verdict.ONLY_KO, id="a ko, where there is better"),
        pytest.param(compared((0, 15), 0, swing=1, shortfall=0), Verdict.ON_TRACK, id="a ko, where there is none"),
        pytest.param(compared((0, 5), 0, swing=0.5, shortfall=0), Verdict.ON_TRACK, id="a ko for a small group"),
        pytest.param(compared(0, (0, 15), swing=1, shortfall=1), Verdict.FAILED, id="misses the ko"),
    ],
)
def test_a_move_is_judged_beside_the_best_other_move_and_a_pass(comparison, verdict):
    assert comparison.verdict() is verdict


def test_reading_goes_on_while_the_best_is_a_ko_or_achieves_little():
    assert compared(1, 15).is_clear
    assert not compared(0, (0, 30)).is_clear
    assert not compared(0, 4, swing=0.5).is_clear


@pytest.mark.parametrize("side", [9, 19])
def test_the_open_space_behind_the_attacker_is_walled_off_even_on_a_small_board(side):
    game = in_corner(STRAIGHT_THREE, side)
    cut, start = cut_of(game), game.position.board
    wall = cut.wall(start, 0)
    assert wall.black & cut.grid.bit[cut.grid.area - 1]
    assert not wall.white
    assert not cut.grid.neighbours(wall.black) & cut.inward(start.black | start.white)


def test_the_wall_keeps_off_a_move_that_is_played():
    game = in_corner(STRAIGHT_THREE)
    cut, start, move = cut_of(game, "G7"), game.position.board, game.grid.bit[game.grid.parse("G7")]
    assert cut.wall(start, 0).black & cut.inward(move)
    assert not cut.wall(start, move).black & cut.inward(move)


@pytest.mark.parametrize(("gate", "runs"), [("X X X X X", False), ("X . . . X", True)])
def test_stones_may_run_unless_they_are_enclosed(gate, runs):
    game = in_corner(f"""
        . . . O X
        O O O O X
        {gate}
    """)
    cut, start = cut_of(game), game.position.board
    board = cut.board(start)
    assert may_run(board, board.white, cut.open_sides(start)) is runs


def test_a_group_behind_a_thin_enclosure_is_judged(with_session):
    drawing = """
        . . . O X . .
        O O O O X . .
        X X X . X . .
        . . . X . . .
    """

    async def verdicts(session):
        games = [play(in_corner(drawing), move) for move in ("A13", "B13")]
        return [(await session.answer(game, game.grid.on_board)).verdict for game in games]

    wrong, right = with_session(verdicts)
    assert wrong is Verdict.FAILED
    assert right in RIGHT


@pytest.mark.slow
def test_a_later_move_that_lets_the_kill_become_a_ko_is_told_so(with_session):
    drawing = """
        . . . O X
        . . O O X
        O O O X X
        X X X X .
    """
    game = play(in_corner(drawing), "B13 B12 F11")
    kept = play(in_corner(drawing), "B13 B12 A13")

    async def verdicts(session):
        return [(await session.answer(each, each.grid.on_board)).verdict for each in (game, kept)]

    thrown, right = with_session(verdicts)
    assert thrown is Verdict.ONLY_KO
    assert right in RIGHT


def test_the_page_gets_a_verdict_from_the_network_that_its_user_named(net_path):
    game = play(in_corner(STRAIGHT_THREE), "A13")

    async def main():
        async with open_engine(net_path("b6c96"), CONFIG) as engine:
            found = await requests.verdict(engine, game, [0, game.grid.parse("G9")], [])
            return found, engine.lineup.engines == [engine]

    assert asyncio.run(main()) == ({"verdict": "failed", "ko": False, "reply": "B13"}, True)


@pytest.mark.parametrize("breaks", [False, True])
def test_a_stronger_network_judges_and_the_first_takes_over_if_it_fails(net_path, monkeypatch, breaks):
    game = play(in_corner(STRAIGHT_THREE), "A13")

    async def fail(*_):
        raise InferenceError("The device was lost")

    async def main():
        path = net_path("b6c96")
        async with open_engine(path, CONFIG) as first, open_engine(path, CONFIG) as stronger:
            if breaks:
                monkeypatch.setattr(stronger.evaluator, "evaluate", fail)
            first.lineup.offer("b6c96", [STRONG.name], lambda _: asyncio.sleep(0, stronger))
            found = await ProblemSession(first, SPEED).answer(game, game.grid.on_board)
            return found.verdict, first.evaluator.rows_run > 0

    assert asyncio.run(main()) == (Verdict.FAILED, breaks)


def test_the_benchmark_takes_its_labels_from_the_marks_and_tries_wrong_moves_first(tmp_path):
    stones = "SZ[13]PL[B]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
    (tmp_path / "marked.sgf").write_text(f"(;{stones}(;B[aa];W[ba]C[Not correct.])(;B[ba];W[aa];B[ca]C[Correct]))")
    (tmp_path / "unmarked.sgf").write_text(f"(;{stones};B[ba])")
    (problem,) = (problem for part in PARTS for problem in read_collection(tmp_path, part))
    tried = [(trial.kind, trial.game.moves[0][1]) for trial in marked_trials(problem, gives_line=False)]
    assert tried == [("wrong", "A13"), ("right", "B13")]
    assert problem.region.bit_count() == 7 * 5
