"""A network's compact copy: its file with the large arrays in half precision, at under half of the size."""

import gzip
import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pyengine.model.reader import scan_network
from pyengine.model.scanner import BINARY_ARRAY, HALF_ARRAY, Scanner
from pyengine.model.tensors import Floats

_LEAST_HALVED = 10_000  # numbers. Smaller arrays, such as the norms' and the heads' last, save little and matter more
_SPARED_BITS = 2  # of half precision's ten, which are rounded away. Each saves a fourteenth, and doubles the error
_GZIP_FRAMING = 31


class _NotingScanner(Scanner):
    """Notes each array, and where it ends."""

    def __init__(self, source: bytes) -> None:
        super().__init__(source, "the network")
        self.arrays: list[tuple[int, Floats]] = []

    def floats(self, *shape: int) -> Floats:
        array = super().floats(*shape)
        self.arrays.append((self.offset, array))
        return array


@lru_cache(maxsize=2)  # a process that serves several sites makes each once
def compact_copy(network: bytes) -> bytes:
    """The compact copy of a `.bin.gz` file. Only pyengine reads it."""
    unpacked = gzip.decompress(network)
    scanner = _NotingScanner(unpacked)
    scan_network(scanner)
    parts, copied = [], 0
    for end, array in scanner.arrays:
        if array.size >= _LEAST_HALVED and np.abs(array).max() < np.finfo(np.float16).max / 2:
            planes = _halved(array).ravel().view(np.uint8).reshape(-1, 2).T
            parts += [unpacked[copied : end - array.nbytes - len(BINARY_ARRAY)], HALF_ARRAY + planes.tobytes()]
            copied = end
    # Weights hardly repeat, so looking for matches would only take time, and spoil the codes for single bytes.
    packer = zlib.compressobj(wbits=_GZIP_FRAMING, strategy=zlib.Z_RLE)
    return packer.compress(b"".join([*parts, unpacked[copied:]])) + packer.flush()


def _halved(array: Floats) -> NDArray[np.uint16]:
    """The bits of each number in half precision, rounded to the nearest that ends in the spared zeros."""
    bits, half = array.astype("<f2").view("<u2"), 1 << _SPARED_BITS - 1
    # A tie goes to the even one, or every weight would grow a little, and the errors would add up.
    rounded: NDArray[np.uint16] = bits + (half - 1) + (bits >> _SPARED_BITS & 1)
    return (rounded >> _SPARED_BITS << _SPARED_BITS).astype("<u2")
