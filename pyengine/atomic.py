"""Writing a file so that it is never seen half-written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once the block has ended well. A link is followed, and modes kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)) or error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # name the user's file, not the draft
    finally:
        draft.unlink(missing_ok=True)
