"""The folders in which providers keep compiled graphs."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from pyengine.inference import notes
from pyengine.inference.native import runtime
from pyengine.inference.native.providers import NativeSetup
from pyengine.onnx_format.weights import Weights
from pyengine.system import machine


def folder_for(setup: NativeSetup, model: bytes, weights: Weights, root: Path | None) -> Path | None:
    """A folder for each graph: TensorRT and CoreML would mistake another network of the same shape for this one."""
    if root is None or not setup.target.compiles or setup.target.library:
        return None
    facts = runtime.VERSION, runtime.hardware(), machine.graphics_drivers(), replace(setup, batch_sizes=())
    digest = hashlib.sha256(repr(facts).encode() + model)
    for _, data in weights:
        digest.update(data.data)
    parent = root / "compiled" / setup.provider
    try:
        parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        notes.warn(f"Warning: compiled graphs cannot be kept in {parent}: {error.strerror}")
        return None
    return parent / digest.hexdigest()[:16]


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A place to compile in, which becomes `folder` once it is complete: half an entry fails every start."""
    partial = Path(tempfile.mkdtemp(prefix="partial-", dir=folder.parent))
    try:
        yield partial
        with suppress(OSError):  # another process has compiled it meanwhile
            partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
