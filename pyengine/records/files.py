"""Records on disk."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pyengine.records.problems import MAX_BYTES, RecordError
from pyengine.records.reader import read_records
from pyengine.records.record import Record
from pyengine.system.atomic import replacing


def load_records(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[Record]:
    """Read the games in a file, and no more of it than the limit. Raises `RecordError` or `OSError`."""
    path = Path(path)
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    source = path.absolute()
    return [replace(record, source=source) for record in read_records(data, str(path), encoding=encoding)]


def save_records(records: Sequence[Record], path: str | os.PathLike[str]) -> None:
    """Writes one SGF file, which is never seen half-written, and is never one that a record was loaded from.

    Raises `RecordError` or `OSError`.
    """
    target = Path(os.path.realpath(path))
    if not records:
        raise RecordError(f"Cannot write {path}: there is no game to save.")
    if target.exists():
        if not target.is_file():
            raise RecordError(f"Cannot write {path}: it is not a plain file.")
        sources = {record.source for record in records}
        if any(source and source.exists() and source.samefile(target) for source in sources):
            raise RecordError(f"Cannot write {path}: it is the original, which is never changed. Choose another name.")
    with replacing(path) as file:
        file.writelines(record.to_sgf().encode() for record in records)
