"""The programs that these tests run. Other people's are installed into the cache on first use, never into the clone."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from pyengine.model.downloads import cache_folder, conda_client

KATAGO_VERSION = "1.16.4"
KATRAIN = ("katrain==1.20.0", "kivy==2.3.1", "pysgf==1.0.0", "chardet==5.2.0")  # all that its core imports


@pytest.fixture(scope="session")
def pyengine():
    """The installed command, since many clients take only the path of an executable."""
    path = shutil.which("pyengine", path=sysconfig.get_path("scripts"))
    assert path, "pyengine is not installed in this environment"
    return path


@pytest.fixture(scope="session")
def model(net_path):
    return str(net_path("b6c96"))


@pytest.fixture(scope="session")
def katago():
    """conda-forge's build: from PYENGINE_KATAGO, from PATH, or installed by a conda client."""
    if named := os.environ.get("PYENGINE_KATAGO"):
        assert _is_known_katago(named), f"PYENGINE_KATAGO must name KataGo {KATAGO_VERSION}"
        return named
    if (found := shutil.which("katago")) and _is_known_katago(found):
        return found
    if not (client := conda_client()):
        pytest.skip(f"KataGo {KATAGO_VERSION} is not on PATH or in PYENGINE_KATAGO, and there is no conda client")
    options = ("--yes", "--quiet", "--override-channels", "--channel", "conda-forge")
    prefix = _installed(f"katago-{KATAGO_VERSION}", client, "create", *options, f"katago={KATAGO_VERSION}=cpu*", "-p")
    return shutil.which("katago", path=os.pathsep.join([str(prefix / "bin"), str(prefix / "Library/bin")]))


@pytest.fixture(scope="session")
def katrain_folder():
    options = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:")
    return _installed(
        f"katrain-{sys.implementation.cache_tag}",
        sys.executable,
        "-m",
        "pip",
        "install",
        *options,
        *KATRAIN,
        "--target",
    )


def _is_known_katago(path):
    return f"KataGo v{KATAGO_VERSION}" in subprocess.run([path, "version"], capture_output=True, text=True).stdout


def _installed(name, *command):
    """The folder that this command fills when it is given as the last argument."""
    folder = cache_folder().with_name("peers") / name
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        result = subprocess.run([*command, str(folder)], capture_output=True, text=True, errors="replace")
        if result.returncode:
            pytest.skip(f"{name} could not be installed: {result.stderr.strip()[-300:]}")
        (folder / "complete").touch()
    return folder
