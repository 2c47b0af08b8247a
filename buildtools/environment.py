"""The clone's virtual environment. This runs before anything is installed, so it needs only the standard library."""

import hashlib
import subprocess
import sys
import tomllib
from pathlib import Path

from buildtools.processes import ROOT, BuildError, run

_VENV = ROOT / ".venv"
_LOCK = ROOT / "requirements.lock"


def prepare(group: str) -> Path:
    """Installs the project and a dependency group of pyproject.toml at their locked versions. Returns the Python."""
    python = _VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = project["dependency-groups"]
    wanted = [*project["project"]["dependencies"], *groups["build"], *groups[group]]
    # An environment holds absolute paths, so a clone that has moved is set up again.
    state = hashlib.sha256(repr((wanted, str(ROOT))).encode() + _LOCK.read_bytes()).hexdigest()
    stamp = _VENV / f"{group}.installed"
    if python.exists() and stamp.exists() and stamp.read_text() == state:
        return python
    print(f"Installing Python packages into {_VENV}", flush=True)
    if not _has_pip(python):
        _create()
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    try:
        run(*pip, "--only-binary=:all:", "--constraint", _LOCK.name, *wanted)
    except BuildError:
        # An older system, or a newer Python, may have wheels only of other versions.
        print(f"The versions in {_LOCK.name} could not be installed here. Trying others.", flush=True)
        run(*pip, "--prefer-binary", *wanted)
    run(*pip, "--no-deps", "--no-build-isolation", "--editable", ".")
    stamp.write_text(state)
    return python


def lock(python: Path) -> None:
    """Resolves versions for every platform and Python at once, keeping those already locked where it can."""
    options = ("--universal", "--python-version", "3.11", "--no-annotate", "--quiet")
    groups = ("--group", "build", "--group", "check")
    output = ("--output-file", _LOCK.name, "--custom-compile-command", "python build.py lock")
    run(python, "-m", "uv", "pip", "compile", "pyproject.toml", *options, *groups, *output)


def _has_pip(python: Path) -> bool:
    return python.exists() and subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode == 0


def _create() -> None:
    try:
        run(sys.executable, "-m", "venv", _VENV)
    except BuildError as error:
        raise BuildError(f"could not create {_VENV}. On Debian and Ubuntu, install python3-venv first.") from error
