from contextlib import closing

import pytest

from pyengine import open_engine
from tests.protocols.analysis.client import Client, NativeHost

SETTINGS = {
    "maxVisits": 16,
    "numAnalysisThreads": 2,
    "nnRandomize": False,
    "wideRootNoise": 0,
    "maxBoardSizeForNNBuffer": 26,
}


@pytest.fixture(scope="module")
def analysis(net_path):
    """A client of b6c96 with these settings. Tests that use only this suit any host."""
    with (
        closing(open_engine(net_path("b6c96"), SETTINGS | {"onnxNumThreads": 1})) as engine,
        closing(NativeHost(engine)) as host,
    ):
        yield Client(host)
