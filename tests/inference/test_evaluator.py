import asyncio

import numpy as np
import pytest

from pyengine import Game, InferenceError
from pyengine.go import PASS
from pyengine.inference.evaluator import Question
from pyengine.model.decoding import ILLEGAL
from pyengine.model.features import InputOptions
from tests.diagrams import play
from tests.stand_in import StandIn, stand_in_engine


def evaluate_in_turn(backend, asked, **settings):
    async def run():
        evaluator = stand_in_engine(backend, **settings).evaluator
        return [await evaluator.evaluate(game.position, question) for game, question in asked]

    return asyncio.run(run())


def test_a_transposition_is_evaluated_once():
    backend = StandIn()
    first, second = evaluate_in_turn(
        backend, [(play(Game(9), moves), Question()) for moves in ("A1 B2 C3", "C3 B2 A1")]
    )
    assert first is second
    assert backend.batch_sizes == [1]


@pytest.mark.parametrize(
    ("game", "question"),
    [
        (Game(9, komi=5.5), Question()),
        (Game(9, "aga"), Question()),
        (Game((9, 10)), Question()),
        (Game(9, first="W"), Question()),
        (play(Game(9, first="W"), "pass"), Question()),
        (Game(9), Question(InputOptions(white_playout_doubling=1))),
        (Game(9), Question(InputOptions(max_history=0))),
        (Game(9), Question(symmetry=0)),
    ],
)
def test_whatever_changes_the_answer_misses_the_cache(game, question):
    backend = StandIn()
    evaluate_in_turn(backend, [(Game(9), Question()), (game, question)])
    assert backend.batch_sizes == [1, 1]


def test_ownership_is_fetched_when_the_cached_answer_lacks_it():
    without, with_it = evaluate_in_turn(StandIn(), [(Game(9), Question(ownership=False)), (Game(9), Question())])
    assert (without.white_ownership, with_it.white_ownership.shape) == (None, (81,))


@pytest.mark.parametrize(("power", "evaluations"), [(-1, 12), (2, 12), (4, 6)])
def test_the_cache_keeps_to_its_size(power, evaluations):
    backend = StandIn()
    asked = [(play(Game(9), f"A{row}"), Question()) for row in range(1, 7)]
    evaluate_in_turn(backend, asked * 2, nnCacheSizePowerOfTwo=power)
    assert sum(backend.batch_sizes) == evaluations


@pytest.mark.parametrize(
    ("size", "favourites"), [(5, "A5 A1 E5 E1 A5 A1 E5 E1"), ((7, 3), "A3 A1 G3 G1 A3 A1 G3 G1")], ids=str
)
def test_the_policy_is_turned_back_and_has_only_legal_moves(size, favourites):
    game = play(Game(size), "B2")
    policies = [each.policy for each in evaluate_in_turn(StandIn(), [(game, Question(symmetry=s)) for s in range(8)])]
    assert [game.grid.vertices[policy.argmax()] for policy in policies] == favourites.split()
    for policy in policies:
        assert np.flatnonzero(policy == ILLEGAL).tolist() == [game.grid.parse("B2")]
        assert policy[policy >= 0].sum() == pytest.approx(1)
        assert policy[PASS] > 0


def test_requests_share_batches_of_one_size_two_at_a_time():
    backend = StandIn(delay=0.001)

    async def run():
        evaluator = stand_in_engine(backend).evaluator
        games = [play(Game(size), f"{column}{row}") for size in (9, 13) for column in "ABC" for row in range(1, 5)]
        return await asyncio.gather(*(evaluator.evaluate(game.position, Question()) for game in games))

    assert [len(each.policy) for each in asyncio.run(run())] == [82] * 12 + [170] * 12
    assert backend.batch_sizes[:3] == [4, 4, 4]
    assert backend.most_in_flight == 2


def test_a_number_that_is_not_finite_is_an_error():
    backend = StandIn()
    backend.value = float("nan")
    with pytest.raises(InferenceError, match="not finite"):
        evaluate_in_turn(backend, [(Game(9), Question())])
