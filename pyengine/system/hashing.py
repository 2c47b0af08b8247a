"""A file's hash. The build uses this too, before any of the package's dependencies are installed."""

import gzip
import hashlib
import io
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any


def sha256_of(path: Path) -> str:
    """A file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_of(file: Path | bytes) -> dict[str, Any]:
    """What a site's manifest says of a file: its size and hash and, if it is gzipped, those of its contents."""
    with file.open("rb") if isinstance(file, Path) else io.BytesIO(file) as source:
        sha256 = hashlib.file_digest(source, "sha256").hexdigest()
        digests: dict[str, Any] = {"bytes": source.seek(0, io.SEEK_END), "sha256": sha256}
        source.seek(0)
        with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(source) as contents:
            sha256 = hashlib.file_digest(contents, "sha256").hexdigest()
            digests["unpacked"] = {"bytes": contents.tell(), "sha256": sha256}
    return digests
