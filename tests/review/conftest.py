import pytest

from pyengine import Engine
from tests.review.games import BLUNDER, final


@pytest.fixture(scope="package")
def engine(net_path):
    with Engine(net_path("b6c96"), {"nnForcedSymmetry": 0, "onnxNumThreads": 1}) as engine:
        yield engine


@pytest.fixture(scope="package")
def findings(engine):
    """Of BLUNDER. Do not change them."""
    return final(engine, BLUNDER, visits=16)
