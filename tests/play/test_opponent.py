"""The page's opponent: its levels, its passes, and counting as people do."""

import asyncio
import random
from statistics import mean

import pytest

from pyengine.go import PASS, Game
from pyengine.inference.evaluator import Question
from pyengine.launch import open_engine
from pyengine.play.strength import LEVELS, Strength, decide
from pyengine.play.table import answer
from pyengine.play.tally import tally
from tests.diagrams import diagram, play, vertices
from tests.random_network import RandomNetwork

FINISHED = """
    . . . X O . . . .
    . . . X O . . . .
    . X . X O . O . .
    . . . X O . . . .
    . . X X O O . X .
    . . . X O . . . .
    . X . X O . O . .
    . . . X O . . . .
    . . . X O . . . .
"""


@pytest.fixture(scope="module")
def with_engine(net_path):
    def run(use, human=None):
        async def main():
            config = {"onnxNumThreads": 1, "onnxAutoTune": False, "nnRandomize": False}
            async with open_engine(net_path("b6c96"), config, human_model=human) as engine:
                return await use(engine)

        return asyncio.run(main())

    return run


def counted(game, *dead):
    return tally(game.position, game.grid.set_of(map(game.grid.parse, dead)))


def query_of(game):
    size = {"boardXSize": game.grid.width, "boardYSize": game.grid.height}
    start = {"initialStones": game.setup, "initialPlayer": game.positions[0].to_play}
    return {**size, **start, "rules": game.rules.options(), "komi": game.rules.komi, "moves": game.moves}


def test_dead_stones_are_prisoners_under_territory_scoring_and_only_area_under_area_scoring():
    japanese = counted(diagram(FINISHED, "japanese"), "H5")
    assert (japanese.black.total, japanese.white.prisoners, japanese.white.total) == (24, 1, 33 + 1 + 6.5)
    assert counted(diagram(FINISHED, "chinese"), "H5").result == "W+16.5"
    assert counted(diagram(FINISHED, "japanese")).result == "B+17.5"


def test_an_unfilled_neutral_point_costs_no_territory_but_an_eye_in_seki_is_no_point():
    open_point = counted(diagram(". X . O .\n. X X O .\n. X O O .", "japanese"))
    assert (open_point.black.total, open_point.white.total) == (3, 3 + 6.5)
    seki = diagram(
        """
        . X . O . O X . .
        X X O O O O X . .
        O O X X X X X . .
        . O O O O O X . .
        . . . . . O X . .
        """,
        "japanese",
    )
    assert "A5" not in vertices(seki, counted(seki).black.territory)
    assert (counted(seki).black.total, counted(seki).white.total) == (10, 6 + 6.5)


@pytest.mark.parametrize(("rules", "komi"), [("chinese", 2.5), ("aga", 1.5), ("japanese", 0.5)])
def test_white_gets_the_rules_compensation_for_a_handicap(rules, komi):
    assert counted(Game(9, rules, 0.5, setup=[("B", "C3"), ("B", "G7")])).white.komi == komi


def test_the_network_finds_the_dead_stone_and_the_user_may_disagree(with_engine):
    request = {"ask": "count", "game": query_of(play(diagram(FINISHED, "japanese", cleanup=False), "pass pass"))}

    async def count_twice(engine):
        first = await answer(engine, request)
        return first, await answer(engine, request | {"dead": first["dead"], "toggle": first["dead"][0]})

    first, second = with_engine(count_twice)
    assert (first["dead"], first["result"]) == ([4 * 9 + 7], "W+16.5")
    assert (second["dead"], second["result"]) == ([], "B+17.5")


@pytest.mark.parametrize(("rules", "is_legal"), [("japanese", True), ("aga", False)])
def test_the_ruling_knows_superko(rules, is_legal):
    game = play(diagram(". X O .\nX O . O\n. X O .", rules, cleanup=False), "C2 pass pass")
    ruling = asyncio.run(answer(None, {"ask": "ruling", "game": query_of(game)}))
    assert (game.grid.parse("B2") in ruling["legal"]) == is_legal


def test_a_beginner_loses_more_than_a_tough_level_and_keeps_off_the_first_line(with_engine):
    game = play(Game(9, "japanese"), "E5 G4 F3 G6 F7 G3")

    async def sample(engine):
        leads = {}
        for level in (LEVELS[0], LEVELS[3]):
            moves = [(await decide(engine, game, level, random.Random(seed))).move for seed in range(80)]
            assert all(0 < side < 8 for move in moves for side in game.grid.column_and_row(move))
            after = [await engine.evaluator.evaluate(game.position.play(move), Question()) for move in moves]
            leads[level] = mean(each.white_lead for each in after)
        return leads

    white_leads = with_engine(sample)
    assert white_leads[LEVELS[0]] > white_leads[LEVELS[3]] + 0.3


@pytest.mark.parametrize("rules", ["japanese", "chinese"])
def test_it_passes_in_return_once_the_borders_are_closed_and_not_before(with_engine, rules):
    closed = play(diagram(FINISHED, rules, cleanup=False), "pass")
    open_border = play(diagram(FINISHED.replace("X O", ". .", 2), rules, cleanup=False), "pass")
    games = [closed, open_border, Game(9, rules), play(Game(9, rules), "pass"), play(Game(9, rules), "E5 pass")]

    async def moves(engine):
        return [(await decide(engine, game, LEVELS[0], random.Random(1))).move for game in games]

    first, *others = with_engine(moves)
    assert first == PASS
    assert PASS not in others


def test_a_rank_is_played_from_the_human_style_network(with_engine, tmp_path):
    human = tmp_path / "human.bin"
    human.write_bytes(RandomNetwork(15, ["ordinary"], metadata=True).binary())

    async def openings(engine):
        strength = Strength(2, rank="5k")
        return {(await decide(engine, Game(9), strength, random.Random(seed))).move for seed in range(12)}

    # Its weights are random, so it plays all over the board, as b6c96 never would.
    centre = {row * 9 + column for row in range(2, 7) for column in range(2, 7)}
    assert with_engine(openings, human=human) - centre
    with pytest.raises(ValueError, match="needs a human-style network"):
        with_engine(openings)
