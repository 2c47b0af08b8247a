"""The page's opponent: its levels, its passes, and counting as people do."""

import asyncio
import random
from dataclasses import replace
from statistics import mean

import pytest

from pyengine.go import PASS, Game, fixed_handicap, grid_of
from pyengine.inference.evaluator import Question
from pyengine.launch import open_engine
from pyengine.play.strength import LEVELS, Strength, decide
from pyengine.play.table import answer
from tests.diagrams import diagram, play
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


def query_of(game):
    size = {"boardXSize": game.grid.width, "boardYSize": game.grid.height}
    start = {"initialStones": game.setup, "initialPlayer": game.positions[0].to_play}
    return {**size, **start, "rules": game.rules.options(), "komi": game.rules.komi, "moves": game.moves}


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


def test_the_page_gets_every_line_of_the_score_sheet():
    rules = {"scoring": "AREA", "tax": "ALL", "hasButton": True, "whiteHandicapBonus": "N"}
    game = play(Game(5, rules, 0.5, setup=[("B", "B2"), ("B", "D4")]), "pass pass pass")
    counted = asyncio.run(answer(None, {"ask": "count", "game": query_of(game), "dead": []}))
    black, white = counted["shares"]["B"], counted["shares"]["W"]
    assert (len(black["territory"]), black["stones"], black["tax"], black["total"]) == (23, 2, -2, 23)
    assert (white["button"], white["handicap"], white["komi"], white["total"]) == (0.5, 2, 0.5, 3)
    assert counted["result"] == "B+20.0"


def handicap_games(sizes, handicaps):
    for size in sizes:
        grid = grid_of(size, size)
        for stones in handicaps:
            setup = [("B", grid.vertices[point]) for point in fixed_handicap(grid, stones)] if stones else []
            for rules in ("japanese", "chinese"):
                yield Game(size, rules, 0.5, setup=setup, cleanup=False)


@pytest.mark.parametrize(
    ("level", "sizes", "handicaps", "moves"),
    [
        (1, [9], [5, 9], 8),
        (2, [9], [7], 8),
        *(pytest.param(level, [9, 13, 19], [0, *range(2, 10)], 12, marks=pytest.mark.slow) for level in range(1, 7)),
    ],
)
def test_every_level_plays_on_at_every_size_and_handicap(with_engine, level, sizes, handicaps, moves):
    strength = replace(LEVELS[level - 1], visits=min(LEVELS[level - 1].visits, 40))

    async def play_openings(engine):
        rng = random.Random(level)
        for game in handicap_games(sizes, handicaps):
            for _ in range(moves):
                is_white = game.to_play == "W"
                decision = await decide(engine, game, strength if is_white else Strength(1), rng)
                assert not (is_white and (decision.move == PASS or decision.resigns)), f"{game.rules}\n{game}"
                game.play(game.to_play, game.grid.vertices[decision.move])

    with_engine(play_openings)


def test_a_hopeless_handicap_game_still_ends(with_engine):
    game = next(handicap_games([9], [9]))

    async def play_out(engine):
        rng = random.Random(1)
        while game.position.passes < 2 and len(game.moves) < 200:
            game.play(game.to_play, game.grid.vertices[(await decide(engine, game, LEVELS[0], rng)).move])

    with_engine(play_out)
    assert 20 < len(game.moves) < 200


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
