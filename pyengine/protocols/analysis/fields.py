"""Typed values out of a JSON object, or an error that names the field."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any, TypeVar

from pyengine.protocols import MAX_LINE_BYTES

Message = dict[str, Any]
_Item = TypeVar("_Item")
_Default = TypeVar("_Default")

_MAX_NESTING = 50


class QueryError(ValueError):
    """A query that is refused, with the field at fault if there is one."""

    def __init__(self, field: str | None, message: str) -> None:
        super().__init__(message)
        self.field = field


def parse_line(line: str) -> Message:
    """Read a line as a JSON object with an id. Raises `QueryError`."""
    if len(line) > MAX_LINE_BYTES:
        raise QueryError(None, f"The line is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
    try:
        line.encode()
    except UnicodeEncodeError:
        raise QueryError(None, "The line is not valid UTF-8") from None
    try:
        message = json.loads(line.lstrip("\ufeff"), parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise QueryError(None, f"The line is not valid JSON ({error}): {line[:200]}") from None
    if not isinstance(message, dict):
        raise QueryError(None, f"A query must be a JSON object, not {line[:200]}")
    if not isinstance(message.get("id"), str):
        raise QueryError(None, 'A query must have a string "id" field')
    if _nests_too_deeply(message):  # parts of it may be written as JSON again
        raise QueryError(None, f"The query nests deeper than {_MAX_NESTING} levels")
    return message


class Fields:
    """The fields of a query. It remembers what was read, so that the rest can be reported."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._read = {"id"}

    def __contains__(self, name: str) -> bool:
        return name in self._message

    def unread(self) -> list[str]:
        return [name for name in self._message if name not in self._read]

    def get(self, name: str, convert: Callable[[Any], _Item], default: _Default) -> _Item | _Default:
        """Read a field that may be missing."""
        return self.require(name, convert) if name in self._message else default

    def require(self, name: str, convert: Callable[[Any], _Item]) -> _Item:
        """Read a field. `convert` raises `ValueError` with what it wants instead. It gets None for a missing field."""
        self._read.add(name)
        with blaming(name):
            return convert(self._message.get(name))


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turn a `ValueError` in the block into a `QueryError` that names this field."""
    try:
        yield
    except QueryError:
        raise
    except ValueError as error:
        raise QueryError(field, str(error)) from None


def boolean(value: Any) -> bool:
    """The value, if it is true or false."""
    if not isinstance(value, bool):
        raise ValueError("Must be true or false")
    return value


def text(value: Any) -> str:
    """The value, if it is a string."""
    if not isinstance(value, str):
        raise ValueError("Must be a string")
    return value


def mapping(value: Any) -> Message:
    """The value, if it is an object."""
    if not isinstance(value, dict):
        raise ValueError("Must be an object")
    return value


def integer(low: int, high: int) -> Callable[[Any], int]:
    """A converter for an integer in a range."""

    def convert(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"Must be an integer from {low} to {high}")
        return value

    return convert


def listed_integer(low: int, high: int) -> Callable[[Any], int]:
    """A converter for an integer in an array, where KataGo also takes 1.0 for 1."""
    convert = integer(low, high)
    return lambda value: convert(int(value) if type(value) is float and value.is_integer() else value)


def number(low: float, high: float) -> Callable[[Any], float]:
    """A converter for a number in a range."""

    def convert(value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high:
            raise ValueError(f"Must be a number from {low:.10g} to {high:.10g}")
        return float(value)

    return convert


def array(convert_item: Callable[[Any], _Item], of_what: str, most: int = 100_000) -> Callable[[Any], list[_Item]]:
    """A converter for an array, whose errors name the entry."""

    def convert(value: Any) -> list[_Item]:
        if not isinstance(value, list):
            raise ValueError(f"Must be an array of {of_what}")
        if len(value) > most:
            raise ValueError(f"Has {len(value)} entries; the limit is {most}")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(convert_item(item))
            except QueryError as error:
                raise QueryError(error.field, f"Entry {index}: {error}") from None
            except ValueError as error:
                raise ValueError(f"Entry {index}: {error}") from None
        return items

    return convert


def _finite(spelling: str) -> float:
    if not isfinite(value := float(spelling)):
        raise ValueError(f"{spelling} is not a finite number")
    return value


def _nests_too_deeply(message: Message) -> bool:
    level: list[Any] = [message]
    for _ in range(_MAX_NESTING):
        containers = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in containers for item in items if isinstance(item, dict | list)]
    return bool(level)
