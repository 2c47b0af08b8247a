"""The games in files, folders and zip archives."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from pyengine.records import Record, RecordError, load_records, read_records
from pyengine.records.decoding import decode
from pyengine.records.problems import MAX_BYTES, Warnings

_RECORDS = (".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".ugi")
_PERHAPS_RECORDS = ("", ".txt")
_MOST_UNPACKED = 2**30
_ENCRYPTED, _UTF8_NAME = 1, 1 << 11  # a zip member's flags


@dataclass(frozen=True, slots=True)
class Source:
    """A game, and where it was found."""

    label: str  # for the user: the path, with the place in an archive or a collection
    stem: str
    record: Record


@dataclass(frozen=True, slots=True)
class Failure:
    """A file or a game that could not be read or reviewed, and why."""

    label: str
    message: str  # names the file


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file in a folder or an archive that is not taken for a record."""

    label: str


Found = Source | Failure | Skipped


def find_games(
    paths: Iterable[Path], is_review: Callable[[Path, bool], bool], encoding: str | None = None
) -> Iterator[Found]:
    """Yield every game under these paths, and every failure.

    `is_review` tells what an earlier run wrote, given a file and whether the user named it.
    """
    seen = set()
    for given in paths:
        for path in _walk(given) if os.path.isdir(given) else [given]:
            if isinstance(path, Failure):
                yield path
            elif (real := os.path.realpath(path)) not in seen and not is_review(path, path is given):
                seen.add(real)
                yield from _in_file(path, encoding, is_named=path is given)


def _walk(folder: Path) -> Iterator[Path | Failure]:
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        links = [name for name in folders if os.path.islink(Path(parent, name))]  # not followed, and so skipped
        yield from (Path(parent, name) for name in sorted(files + links) if not _is_hidden(name))
    yield from (_unreadable(str(error.filename), error) for error in errors)


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def _in_file(path: Path, encoding: str | None, *, is_named: bool) -> Iterator[Found]:
    if not is_named and path.exists() and not path.is_file():  # reading a pipe would wait for ever
        yield Skipped(str(path))
    elif path.suffix.lower() == ".zip" or (is_named and os.path.isfile(path) and zipfile.is_zipfile(path)):
        yield from _in_archive(path, encoding)
    else:
        yield from _games(str(path), path.name, partial(load_records, path, encoding=encoding), is_named=is_named)


def _in_archive(path: Path, encoding: str | None) -> Iterator[Found]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [(_name_of(each), each) for each in archive.infolist() if not each.filename.endswith("/")]
            members = [(name, each) for name, each in members if not any(map(_is_hidden, name.parts))]
            sizes = (each.file_size for name, each in members if name.suffix.lower() in _RECORDS + _PERHAPS_RECORDS)
            if sum(size for size in sizes if size <= MAX_BYTES) > _MOST_UNPACKED:
                raise zipfile.BadZipFile(f"its records unpack to more than the limit of {_MOST_UNPACKED >> 30} GB")
            for name, member in members:
                label = f"{path}/{name}"
                read = partial(_read_member, archive, member, label, encoding)
                yield from _games(label, name.name, read, is_named=name.suffix.lower() == ".zip")
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        yield _unreadable(str(path), error)


def _name_of(member: zipfile.ZipInfo) -> PurePosixPath:
    """Archives made on Windows have names in the maker's code page, and do not say which."""
    name = member.orig_filename  # `filename` may have been changed, in ways that depend on the system and on Python
    if not member.flag_bits & _UTF8_NAME:
        name = decode(name.encode("cp437"), Warnings()).text
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, label: str, encoding: str | None) -> list[Record]:
    if member.file_size > MAX_BYTES:
        raise RecordError(f"Cannot read {label}: it is larger than the limit of {MAX_BYTES >> 20} MB.")
    if member.flag_bits & _ENCRYPTED:
        raise RecordError(f"Cannot read {label}: it is encrypted; unpack it first.")
    # With other methods, zipfile unpacks without bound whatever size the member claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RecordError(f"Cannot read {label}: it is not packed with zip's usual method; unpack it first.")
    try:
        with archive.open(member) as file:
            data = file.read(MAX_BYTES + 1)
    except (EOFError, ValueError, NotImplementedError, zipfile.BadZipFile, zlib.error):
        raise RecordError(f"Cannot read {label}: the archive is damaged.") from None
    return read_records(data, label, encoding=encoding)


def _games(label: str, name: str, read: Callable[[], list[Record]], *, is_named: bool) -> Iterator[Found]:
    """A file that is neither named nor called a record is no failure if it is something else."""
    stem, suffix = os.path.splitext(name)
    must_read = is_named or suffix.lower() in _RECORDS
    if not must_read and suffix.lower() not in _PERHAPS_RECORDS:
        yield Skipped(label)
        return
    try:
        records = read()
    except RecordError as error:
        yield Failure(label, str(error)) if must_read else Skipped(label)
    except OSError as error:
        yield _unreadable(label, error)
    else:
        if len(records) == 1:
            yield Source(label, stem, records[0])
        else:
            yield from (Source(f"{label}, game {n}", f"{stem}-{n}", each) for n, each in enumerate(records, start=1))


def _unreadable(label: str, error: Exception) -> Failure:
    return Failure(label, f"Cannot read {label}: {getattr(error, 'strerror', None) or error}.")
