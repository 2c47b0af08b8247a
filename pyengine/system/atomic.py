"""Writing files so that none is ever seen half-written, and by one process at a time."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once the block has ended well.

    A link is followed, modes are kept, and a read-only file is refused. A device or a pipe is written to as it is.
    """
    with _draft_of(path) as draft, _synced(draft) as file:
        yield file


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Replaces several files, in their order, but none until the disk has taken them all."""
    with ExitStack() as drafts:
        for path, content in reversed(list(contents.items())):  # the stack ends the last one first
            with _synced(drafts.enter_context(_draft_of(path))) as file:
                file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def write_whole(path: Path, text: str) -> None:
    """Replace a file with this text, in one step."""
    write_together({path: text})


@contextmanager
def _draft_of(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Where to write what is to take the place of `path` at the end of the block."""
    if os.path.exists(path) and not os.path.isfile(path):
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)) or error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # name the user's file, not the draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        if path.is_file():
            os.fsync(file.fileno())


@contextmanager
def claimed(folder: Path, refusal: Exception) -> Iterator[None]:
    """Make a folder, and keep it for this process. The system lifts the lock however the process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise refusal from None
        for draft in folder.glob(f".{'[0-9a-f]' * 16}.part"):  # left by a process that was killed
            draft.unlink()
        yield
