"""Other people's programs, for tests and benchmarks. They are installed into the cache on first use."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from buildtools.cache import installing
from buildtools.processes import BuildError, install_debian_packages
from pyengine.model.downloads import cache_folder, conda_client

_KATAGO_VERSION = "1.16.4"
_GECKODRIVER_VERSION = "0.37.1"
_KATRAIN = ("katrain==1.20.0", "kivy==2.3.1", "pysgf==1.0.0", "chardet==5.2.0")  # all that its core imports


class PeerUnavailable(OSError):
    pass


def find_katago() -> str:
    """conda-forge's build: from PYENGINE_KATAGO, from PATH, or installed by a conda client."""
    if named := os.environ.get("PYENGINE_KATAGO"):
        if not _is_known_katago(named):
            raise ValueError(f"PYENGINE_KATAGO must name KataGo {_KATAGO_VERSION}")
        return named
    if (found := shutil.which("katago")) and _is_known_katago(found):
        return found
    return _from_conda_forge("katago", _KATAGO_VERSION, "cpu*")


def find_katrain() -> Path:
    """A folder from which KaTrain's core can be imported."""
    options = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", *_KATRAIN, "--target")
    return _installed(f"katrain-{sys.implementation.cache_tag}", sys.executable, "-m", "pip", "install", *options)


def find_firefox() -> tuple[str, str]:
    """The browser and its WebDriver."""
    browser = shutil.which("firefox") or _from_debian("firefox-esr", "firefox-esr")
    return browser, shutil.which("geckodriver") or _from_conda_forge("geckodriver", _GECKODRIVER_VERSION)


def find_webkit() -> tuple[str, str]:
    """WebKitGTK's WebDriver, and the display server that it needs, having no headless mode."""
    return _from_debian("WebKitWebDriver", "webkit2gtk-driver"), _from_debian("Xvfb", "xvfb")


def _from_debian(program: str, package: str) -> str:
    if not shutil.which(program):
        with suppress(BuildError):
            install_debian_packages(package, "fonts-dejavu-core")
    if found := shutil.which(program):
        return found
    raise PeerUnavailable(f"{program} is not on PATH, and Debian's {package} could not be installed")


def _from_conda_forge(program: str, version: str, build: str = "*") -> str:
    if not (client := conda_client()):
        raise PeerUnavailable(f"{program} {version} is not on PATH, and conda is missing")
    options = ("--yes", "--quiet", "--override-channels", "--channel", "conda-forge", f"{program}={version}={build}")
    prefix = _installed(f"{program}-{version}", client, "create", *options, "-p")
    return str(shutil.which(program, path=os.pathsep.join([str(prefix / "bin"), str(prefix / "Library/bin")])))


def _is_known_katago(path: str) -> bool:
    return f"KataGo v{_KATAGO_VERSION}" in subprocess.run([path, "version"], capture_output=True, text=True).stdout


def _installed(name: str, *command: str) -> Path:
    """The folder that this command fills when it is given as the last argument."""
    folder = cache_folder().with_name("peers") / name
    with installing():
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.parent.mkdir(parents=True, exist_ok=True)
            result = subprocess.run([*command, str(folder)], capture_output=True, text=True, errors="replace")
            if result.returncode:
                raise PeerUnavailable(f"{name} could not be installed: {result.stderr.strip()[-300:]}")
            (folder / "complete").touch()
    return folder
