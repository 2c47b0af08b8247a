import os
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from buildtools.peers import PeerUnavailable, find_katago, find_katrain
from buildtools.site import build_site
from buildtools.testnets import find_test_network
from pyengine.hosting.server import SiteServer
from pyengine.model.downloads import NetUnavailable
from tests.clock import SimulatedClock
from tests.serving import running

# The same examples on every run, and no deadline: a busy machine must not fail a test.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")

# No test, or process that it starts, may depend on how the user's own engines were tuned, or change that.
os.environ["PYENGINE_AUTOTUNE"] = "false"

# A shell starts its background jobs with Ctrl+C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # Once started, Playwright keeps an event loop running in this thread, and asyncio.run would refuse to start.
    items.sort(key=lambda item: "playwright" in item.fixturenames or item.path.parent.name == "browser")


@pytest.fixture
def simulated_time(monkeypatch):
    SimulatedClock().install(monkeypatch)


@pytest.fixture(scope="session")
def net_path():
    """Gives the file of a network, by catalogue name or file name. Skips the test if it cannot be had."""
    outcomes = {}

    def find(name) -> Path:
        if name not in outcomes:
            try:
                outcomes[name] = find_test_network(name)
            except NetUnavailable as error:
                outcomes[name] = error
        if isinstance(outcomes[name], NetUnavailable):
            # Without this network nearly nothing real is tested, and a run that skipped it all would still pass.
            if name == "b6c96" and os.environ.get("CI"):
                raise outcomes[name]
            pytest.skip(str(outcomes[name]))
        return outcomes[name]

    return find


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """A folder with this run's own copy of the site, built from the source as it is now, with no networks."""
    folder = tmp_path_factory.mktemp("site")
    build_site(copy_to=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def serve():
    """Serves `{"index.html": bytes or Path, ...}` on a new origin, with only the headers given. Returns its URL."""
    with ExitStack() as servers:
        yield lambda files, headers=(): servers.enter_context(running(SiteServer(files, 0, dict(headers)))).url


@pytest.fixture
def bare_machine(tmp_path, monkeypatch, serve):
    """No networks, no conda client, and a mirror in place of the official addresses. Returns the mirror's files."""
    mirror = {}
    monkeypatch.delenv("PYENGINE_NETS", raising=False)
    monkeypatch.setenv("PYENGINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYENGINE_NETS_URL", serve(mirror))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return mirror


@pytest.fixture(scope="session")
def katago():
    return _peer_or_skip(find_katago)


@pytest.fixture(scope="session")
def katrain_folder():
    return _peer_or_skip(find_katrain)


def _peer_or_skip(find):
    try:
        return find()
    except PeerUnavailable as error:
        pytest.skip(str(error))
