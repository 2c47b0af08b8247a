"""What a client is pointed at."""

import shutil
import sysconfig

import pytest


@pytest.fixture(scope="session")
def pyengine():
    """The installed command, since many clients take only the path of an executable."""
    path = shutil.which("pyengine", path=sysconfig.get_path("scripts"))
    assert path, "pyengine is not installed in this environment"
    return path


@pytest.fixture(scope="session")
def model(net_path):
    return str(net_path("b6c96"))
