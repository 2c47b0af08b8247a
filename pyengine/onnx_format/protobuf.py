"""Protocol Buffers' wire format. A message is its fields' bytes, joined."""

import struct
from collections.abc import Iterable

_VARINT, _SIZED, _FIXED32 = 0, 2, 5


def field(number: int, value: int | float | str | bytes) -> bytes:
    """An int64, a float, a string, or bytes, which may be a message."""
    if isinstance(value, int):
        return _varint(number << 3 | _VARINT) + _varint(value % 2**64)
    if isinstance(value, float):
        return _varint(number << 3 | _FIXED32) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | _SIZED) + _varint(len(data)) + data


def repeated(number: int, values: Iterable[int | str | bytes]) -> bytes:
    return b"".join(field(number, value) for value in values)


def _varint(value: int) -> bytes:
    groups = bytearray()
    while value > 0x7F:
        groups.append(value & 0x7F | 0x80)
        value >>= 7
    groups.append(value)
    return bytes(groups)
