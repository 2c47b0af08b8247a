"""A model's external data: one file's worth of arrays, each made only when it is asked for."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

_ALIGNMENT = 64


class Weights:
    """A model's external data, computed an array at a time.

    `size` is known before any array is computed, and a host that copies them out one by one never holds two.
    """

    location = "weights.bin"  # the name by which the model refers to the file

    def __init__(self) -> None:
        self.size = 0
        self._arrays: list[tuple[int, Sequence[int], Callable[[], ArrayLike], DTypeLike]] = []

    def add(self, shape: Sequence[int], make: Callable[[], ArrayLike], dtype: DTypeLike) -> int:
        """Reserve room for what `make` will return, and give its offset."""
        offset = self.size + -self.size % _ALIGNMENT
        self._arrays.append((offset, shape, make, dtype))
        self.size = offset + np.dtype(dtype).itemsize * math.prod(shape)
        return offset

    def __iter__(self) -> Iterator[tuple[int, NDArray[np.uint8]]]:
        """Each array's offset in the file, and its bytes."""
        for offset, shape, make, dtype in self._arrays:
            yield offset, stored(make(), dtype).reshape(math.prod(shape)).view(np.uint8)

    def joined(self) -> NDArray[np.uint8]:
        """The whole file."""
        file = np.zeros(self.size, np.uint8)
        for offset, data in self:
            file[offset : offset + len(data)] = data
        return file


def stored(values: ArrayLike, dtype: DTypeLike) -> NDArray[np.generic]:
    """Weights in the type that they are stored in.

    What half precision cannot hold becomes infinite, and is caught in the network's output.
    """
    with np.errstate(over="ignore"):
        return np.asarray(values, dtype, order="C")
