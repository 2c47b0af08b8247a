"""Standard output as bytes, since its text stream would use the terminal's encoding and line ends."""

import sys


def write_output(data: bytes) -> None:
    """Writes and flushes all of the data, or raises `OSError`."""
    rest = memoryview(data)
    try:
        while rest:  # under PYTHONUNBUFFERED the stream is raw, and takes only what fits without raising
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        raise OSError(error.errno, error.strerror, "standard output") from None
