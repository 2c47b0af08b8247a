"""Winograd's convolution, as matrices.

Along one axis, a tile of m outputs of a kernel of r taps takes only m + r - 1 multiplications:

    outputs = output_transform @ ((kernel_transform @ kernel) * (input_transform @ inputs))

The transforms evaluate and interpolate polynomials at m + r - 1 nodes (Toom and Cook). A board applies them along
both axes.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pyengine.model.tensors import Floats

Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]

_NODES = (0, 1, -1, 0.5, -0.5, 2, -2)  # and infinity
# By precision. Rounding errors grow quickly with the span.
LONGEST_SPAN = {"fp32": 8, "fp16": 4}
LARGEST_KERNEL = {"fp32": 5, "fp16": 3}


@dataclass(frozen=True, slots=True)
class Axis:
    """One axis of a board, cut into tiles of `step` points."""

    size: int
    taps: int
    step: int

    @classmethod
    def cheapest(cls, size: int, taps: int, longest_span: int) -> Self:
        choices = (cls(size, taps, step) for step in range(1, longest_span + 2 - taps))
        return min(choices, key=lambda axis: axis.tiles * axis.span)

    @property
    def tiles(self) -> int:
        return -(-self.size // self.step)

    @property
    def span(self) -> int:
        """How many points a tile reads, and how many products it makes."""
        return self.step + self.taps - 1

    def input_transform(self) -> Matrix:
        transform = np.linalg.inv(self._powers(self.span)).T
        return np.asarray(transform.round(12))

    def kernel_transform(self) -> Matrix:
        return self._powers(self.taps)

    def output_transform(self) -> Matrix:
        return self._powers(self.step).T

    def reads(self) -> Indices:
        """[span, tiles]: the coordinates that each tile reads, some of them off the board."""
        return np.arange(self.span)[:, None] + np.arange(self.tiles) * self.step - self.taps // 2

    def _powers(self, count: int) -> Matrix:
        """[span, count]: evaluates a polynomial at every node. At infinity only the highest term counts."""
        nodes = np.array(_NODES[: self.span - 1], np.float64)
        return np.vstack([nodes[:, None] ** np.arange(count), np.eye(count)[-1]])


def tiling(down: Axis, across: Axis) -> Indices:
    """The point at each [y in tile, x in tile, row of tiles, column of tiles]; off the board, one past the last."""
    y, x = down.reads()[:, None, :, None], across.reads()[None, :, None, :]
    on_board = (y >= 0) & (y < down.size) & (x >= 0) & (x < across.size)
    return np.where(on_board, y * across.size + x, down.size * across.size).ravel()


def untiling(down: Axis, across: Axis) -> Indices:
    """Where each point of the board is among the outputs, which are ordered as in `tiling`."""
    row, y = np.divmod(np.arange(down.size)[:, None], down.step)
    column, x = np.divmod(np.arange(across.size), across.step)
    return np.ravel(((y * across.step + x) * down.tiles + row) * across.tiles + column)


def transform_kernels(weights: Floats, down: Axis, across: Axis) -> Floats:
    """From [taps, taps, inputs, outputs] to [span, span, inputs, outputs]."""
    # Pyodide's numpy has no BLAS, and there einsum is several times faster than matmul.
    rows = np.einsum("ay,yxio->axio", down.kernel_transform().astype(np.float32), weights)
    return np.asarray(np.einsum("bx,axio->abio", across.kernel_transform().astype(np.float32), rows))
