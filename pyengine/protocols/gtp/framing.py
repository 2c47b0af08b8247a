"""GTP's lines and replies. It knows no commands."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pyengine.protocols import MAX_LINE_BYTES

Write = Callable[[str], None]

_IGNORED = dict.fromkeys([*range(32), 127, 0xFEFF]) | {ord("\t"): " "}
_ID = re.compile(r"[0-9]{0,20}")
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_LONGEST_ERROR = 600


class GtpError(ValueError):
    """A command that cannot be carried out. It has changed nothing."""


class Line(NamedTuple):
    """A line of input, with its id taken apart from its text."""

    id: str
    text: str  # after the id, without any comment
    is_too_long: bool

    @classmethod
    def read(cls, raw: str) -> "Line | None":
        """Read a line. None for one that draws no reply."""
        text = raw.partition("#")[0].translate(_IGNORED).strip()
        number = _ID.match(text)
        assert number is not None
        return cls(number[0], text[number.end() :].strip(), len(raw) > MAX_LINE_BYTES) if text else None

    def words(self) -> list[str]:
        """The command, then its arguments. Raises `GtpError`."""
        if self.is_too_long:
            raise GtpError(f"The line is longer than {MAX_LINE_BYTES >> 20} MB")
        if _NOT_UTF8.search(self.text):
            raise GtpError("The line is not valid UTF-8")
        if not self.text:
            raise GtpError("empty command")
        return self.text.split()


class Reply:
    """The reply to one command.

    It is whole, or a stream: a bare "=", then lines as they come. An empty line ends both.
    """

    def __init__(self, line_id: str, write: Write) -> None:
        self.is_streaming = False
        self._id = line_id
        self._write = write

    def begin_stream(self) -> None:
        self.is_streaming = True
        self._write(f"={self._id}\n")

    def stream(self, line: str) -> None:
        if self.is_streaming and line:
            self._write(f"{line}\n")

    def succeed(self, text: str) -> None:
        text = "\n".join(filter(None, text.split("\n")))
        if not self.is_streaming:
            self._write(f"={self._id} {text}\n\n")
        self.stream(text)
        self.end_stream()

    def fail(self, reason: str) -> None:
        """Reply with an error. A stream has already claimed success, so it can only end."""
        if not self.is_streaming:
            shown = " ".join(reason[:_LONGEST_ERROR].split()) + ("..." if len(reason) > _LONGEST_ERROR else "")
            self._write(f"?{self._id} {shown}\n\n")
        self.end_stream()

    def end_stream(self) -> None:
        if self.is_streaming:
            self.is_streaming = False
            self._write("\n")
