"""A model's external data: one file's worth of float32 arrays, each made only when it is asked for."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

_ALIGNMENT = 64


class Weights:
    """`size` is known before any array is computed, and a host that copies them out one by one never holds two."""

    location = "weights.bin"  # the name by which the model refers to the file

    def __init__(self) -> None:
        self.size = 0
        self._arrays: list[tuple[int, Sequence[int], Callable[[], ArrayLike]]] = []

    def add(self, shape: Sequence[int], make: Callable[[], ArrayLike]) -> int:
        """Reserve room for what `make` will return, and give its offset."""
        offset = self.size + -self.size % _ALIGNMENT
        self._arrays.append((offset, shape, make))
        self.size = offset + 4 * math.prod(shape)
        return offset

    def __iter__(self) -> Iterator[tuple[int, NDArray[np.uint8]]]:
        """Each array's offset in the file, and its bytes."""
        for offset, shape, make in self._arrays:
            yield offset, np.ascontiguousarray(make(), "<f4").reshape(math.prod(shape)).view(np.uint8)

    def joined(self) -> NDArray[np.uint8]:
        """The whole file."""
        file = np.zeros(self.size, np.uint8)
        for offset, data in self:
            file[offset : offset + len(data)] = data
        return file
