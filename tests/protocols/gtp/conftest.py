from contextlib import ExitStack, closing

import pytest

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.launch import open_engine
from tests.protocols.gtp.client import Client, NativeHost

SETTINGS = {"defaultBoardSize": 7, "maxVisits": 12, "nnRandSeed": 1, "searchRandSeed": 1}


@pytest.fixture(scope="session")
def backend(net_path):
    with closing(open_engine(net_path("b6c96"), {"onnxNumThreads": 1})) as engine:
        yield engine.evaluator.backend


@pytest.fixture
def connect():
    """Gives a client of the protocol in this process, over any engine or promise of one."""
    with ExitStack() as hosts:
        yield lambda engine, **settings: Client(hosts.enter_context(closing(NativeHost(engine, settings))))


@pytest.fixture
def open_gtp(backend, connect):
    """Gives a client of a fresh session with b6c96 on 7x7. Tests that use only this and `gtp` suit any host."""

    def open_session(**changes):
        settings = SETTINGS | changes
        return connect(AsyncEngine(backend, Config(settings)), **settings)

    return open_session


@pytest.fixture
def gtp(open_gtp):
    return open_gtp()
