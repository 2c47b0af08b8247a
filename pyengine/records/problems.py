"""What can be wrong with a record: errors that refuse it, and warnings that go with a guess or a repair."""

from collections import Counter

MAX_BYTES = 32 * 2**20
MAX_MOVES = 5_000
_WARNINGS_OF_A_KIND = 5
_QUOTED_CHARACTERS = 40


class RecordError(ValueError):
    """A file cannot be read as a game record, or cannot be saved. The message names the file and the cause."""


class LimitError(RecordError):
    """A record is past a stated limit. Unlike another fault in one game of a collection, this refuses the file."""


class Warnings:
    """Messages for the user, in order, with no repeats and only a few of each kind."""

    def __init__(self) -> None:
        self._shown: dict[str, list[str]] = {}
        self._hidden: Counter[str] = Counter()

    def add(self, template: str, *values: object) -> None:
        """Add a message. The template, in `str.format`'s syntax, is what makes two messages the same kind."""
        shown = self._shown.setdefault(template, [])
        message = template.format(*values)
        if message in shown:
            return
        if len(shown) < _WARNINGS_OF_A_KIND:
            shown.append(message)
        else:
            self._hidden[template] += 1

    def messages(self) -> list[str]:
        messages = []
        for template, shown in self._shown.items():
            messages += shown
            if hidden := self._hidden[template]:
                messages[-1] += f" There are {hidden} more like this."
        return messages


def quote(text: str) -> str:
    """A file's own text, made fit for a message: short, on one line, and with no control characters."""
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")


def check_line_length(moves: int) -> None:
    """Raise `LimitError` if a line has more moves than the limit."""
    if moves > MAX_MOVES:
        raise LimitError(f"a line of play is longer than the limit of {MAX_MOVES:,} moves")
