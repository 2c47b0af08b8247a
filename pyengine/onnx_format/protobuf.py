"""Protocol Buffers' wire format. A message is its fields' bytes, joined."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

VARINT, SIZED, _FIXED64, _FIXED32 = 0, 2, 1, 5
_MOST_FIELDS = 2**20  # of one message; junk could otherwise take minutes to read


class Malformed(ValueError):
    """The bytes are not a message of the kind that was expected."""


class Truncated(Malformed):
    """The bytes end in the middle of a field."""


class Field(NamedTuple):
    """One field of a message, as it was read."""

    number: int
    wire_type: int
    value: memoryview  # without its length
    encoded: memoryview  # with its number


class Message:
    """The fields of one message, as views of its bytes. Where one value is asked for, the last counts."""

    def __init__(self, *parts: bytes | memoryview) -> None:
        self.fields: list[Field] = []
        for part in parts:
            for each in read_fields(part):
                self.fields.append(each)
                if len(self.fields) > _MOST_FIELDS:
                    raise Malformed("it has too many parts")

    def values(self, number: int) -> list[memoryview]:
        return [each.value for each in self.fields if each.number == number]

    def messages(self, number: int) -> list["Message"]:
        return [Message(value) for value in self.values(number)]

    def message(self, number: int) -> "Message":
        """The message in a field. One message may come in several parts."""
        return Message(*self.values(number))

    def text(self, number: int) -> str:
        values = self.values(number)
        return str(values[-1], errors="replace") if values else ""

    def integers(self, number: int) -> list[int]:
        """The integers of a repeated field, whether they are packed or not."""
        found: list[int] = []
        for value in self.values(number):
            at = 0
            while at < len(value) and len(found) < _MOST_FIELDS:
                integer, at = _read_varint(value, at)
                found.append((integer + 2**63) % 2**64 - 2**63)
        return found

    def integer(self, number: int) -> int:
        return [0, *self.integers(number)][-1]

    def without(self, *numbers: int) -> bytes:
        return b"".join(each.encoded for each in self.fields if each.number not in numbers)


def read_fields(message: bytes | memoryview) -> Iterator[Field]:
    """Each field of a message in turn. Raises `Malformed`."""
    data, end = memoryview(message), 0
    while end < len(data):
        start = end
        number, wire_type, at = read_key(data, start)
        if wire_type == VARINT:
            end = _read_varint(data, at)[1]
        elif wire_type == SIZED:
            size, at = _read_varint(data, at)
            end = at + size
        elif wire_type in (_FIXED32, _FIXED64):
            end = at + (4 if wire_type == _FIXED32 else 8)
        else:
            raise Malformed("a field is of no known type")
        if end > len(data):
            raise Truncated("it ends inside a field")
        yield Field(number, wire_type, data[at:end], data[start:end])


def read_key(data: memoryview, at: int) -> tuple[int, int, int]:
    """A field's number, its wire type, and where its value starts."""
    key, at = _read_varint(data, at)
    if key < 8:
        raise Malformed("a field has no number")
    return key >> 3, key & 7, at


def field(number: int, value: int | float | str | bytes) -> bytes:
    """Encode one field: an int64, a float, a string, or bytes, which may be a message."""
    if isinstance(value, int):
        return _varint(number << 3 | VARINT) + _varint(value % 2**64)
    if isinstance(value, float):
        return _varint(number << 3 | _FIXED32) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | SIZED) + _varint(len(data)) + data


def repeated(number: int, values: Iterable[int | str | bytes]) -> bytes:
    """Encode a field once for each value."""
    return b"".join(field(number, value) for value in values)


def _varint(value: int) -> bytes:
    groups = bytearray()
    while value > 0x7F:
        groups.append(value & 0x7F | 0x80)
        value >>= 7
    groups.append(value)
    return bytes(groups)


def _read_varint(data: memoryview, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for count, group in enumerate(data[at : at + 10]):
        value |= (group & 0x7F) << 7 * count
        if group < 0x80:
            return value, at + count + 1
    raise Truncated("it ends inside a number") if at + 10 > len(data) else Malformed("a number is too long")
