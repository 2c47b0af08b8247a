"""Running the tools of a build."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class BuildError(Exception):
    """A step failed, and its tool has already printed the details."""


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Runs a command in the repository's root. Raises `BuildError` if it fails."""
    status = subprocess.call(command, cwd=ROOT, env=env)
    if status:
        raise BuildError(f"this command failed with status {status}: {' '.join(map(str, command))}")
