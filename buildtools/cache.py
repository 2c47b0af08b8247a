"""Keeps each step's result under a digest of its inputs, so that a build repeats only the steps that changed."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from buildtools.processes import ROOT

CACHE = ROOT / ".build"


def cached(step: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled for these inputs, which are files or plain text."""
    digest = hashlib.sha256()
    for item in inputs:
        content = item.encode() if isinstance(item, str) else bytes(item) + item.read_bytes()
        digest.update(hashlib.sha256(content).digest())
    result = CACHE / step / digest.hexdigest()[:12]
    if not result.exists():
        print(f"Building {step}", flush=True)
        if result.parent.exists():
            shutil.rmtree(result.parent)
        partial = result.with_name("partial")
        partial.mkdir(parents=True)
        make(partial)
        partial.rename(result)
    return result


def files_under(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in folder.rglob(pattern) if path.is_file())


def installing() -> FileLock:
    """Held while a network or a program for the tests is installed, since the tests run in two processes."""
    CACHE.mkdir(exist_ok=True)
    return FileLock(CACHE / "installing")
