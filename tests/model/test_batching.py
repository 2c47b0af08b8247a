import asyncio

import numpy as np
import pytest

from pyengine.config import Config
from pyengine.go.ladders import LadderReader
from pyengine.inference.evaluator import Question
from pyengine.launch import open_engine
from pyengine.model.batching import pack_batch, unpack
from pyengine.model.decoding import OutputOptions, likeliest
from pyengine.model.features import InputOptions, encode
from pyengine.model.symmetry import transformed
from tests.diagrams import random_game


@pytest.mark.parametrize("size", [2, 7, (9, 5), 19], ids=str)
def test_moving_only_the_ones_equals_turning_whole_planes(size):
    game = random_game(size, "chinese", seed=3, length=24)
    grid, reader = game.grid, LadderReader(game.grid)
    rows = [encode(position, InputOptions(), reader) for position in game.positions]
    symmetries = [3 * index % 8 for index in range(len(rows))]
    planes = [unpack(grid, row.planes) for row in rows]
    expected = [transformed(each, symmetry) for each, symmetry in zip(planes, symmetries, strict=True)]
    assert np.array_equal(pack_batch(grid, rows, symmetries).spatial, expected)


def test_a_compact_evaluation_differs_only_by_rounding(net_path):
    async def both():
        position = random_game(9, "chinese", seed=1, length=20).position
        async with open_engine(net_path("b6c96"), Config({"nnForcedSymmetry": 5})) as engine:
            questions = [Question(outputs=OutputOptions(is_compact=each)) for each in (False, True)]
            return [await engine.evaluator.evaluate(position, question) for question in questions]

    full, compact = asyncio.run(both())
    assert compact.policy.nbytes + compact.kept_ownership.nbytes == 2 * 82 + 81
    np.testing.assert_allclose(compact.policy, full.policy, rtol=0.0005, atol=1e-7)
    np.testing.assert_allclose(compact.white_ownership, full.white_ownership, atol=0.004)
    assert likeliest(compact.policy) == likeliest(full.policy) == full.policy.argmax()
