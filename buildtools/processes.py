"""Running the tools of a build."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]


class BuildError(Exception):
    """A step failed, and its tool has already printed the details."""


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Runs a command in the repository's root. Raises `BuildError` if it fails."""
    status = subprocess.call(command, cwd=ROOT, env=env)
    if status:
        raise BuildError(f"this command failed with status {status}: {' '.join(map(str, command))}")


def install_debian_packages(*names: str) -> bool:
    """Returns whether it may: that takes root, on a system with apt. Raises `BuildError` if apt fails."""
    may = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get") is not None
    if may:
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "update", "-qq", env=env)
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *names, env=env)
    return may


def become(program: Path, *args: str) -> NoReturn:
    """Hands this process over to the program, so that whatever stops the one stops the other."""
    if sys.platform == "win32":  # there exec would return to the shell at once
        sys.exit(subprocess.call([program, *args]))
    os.execv(program, [str(program), *args])
