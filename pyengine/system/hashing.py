"""A file's hash. The build uses this too, before any of the package's dependencies are installed."""

import gzip
import hashlib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any


def sha256_of(path: Path) -> str:
    """A file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_of(path: Path) -> dict[str, Any]:
    """What a site's manifest says of a file: its size and hash and, if it is gzipped, those of its contents."""
    digests: dict[str, Any] = {"bytes": path.stat().st_size, "sha256": sha256_of(path)}
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as contents:
        sha256 = hashlib.file_digest(contents, "sha256").hexdigest()
        digests["unpacked"] = {"bytes": contents.tell(), "sha256": sha256}
    return digests
