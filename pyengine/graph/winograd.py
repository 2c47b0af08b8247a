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

Matrix = NDArray[np.floating]
Indices = NDArray[np.intp]

_NODES = (0, 1, -1, 0.5, -0.5, 2, -2)  # and infinity
# Of all sixteenths that come in pairs of opposite sign, these magnify rounding errors least.
_STRETCHED_NODES = np.outer([4, 11, 19, 39], [1, -1]).ravel() / 16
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

    @property
    def outputs(self) -> int:
        """Of each tile."""
        return self.step

    def input_transform(self) -> Matrix:
        return _inverse(self._powers(self.span)).T.round(12)

    def kernel_transform(self) -> Matrix:
        return self._powers(self.taps)

    def output_transform(self) -> Matrix:
        return self._powers(self.outputs).T

    def reads(self) -> Indices:
        """[span, tiles]: the coordinates that each tile reads. Any place off the board is `size`."""
        reads = np.arange(self.span)[:, None] + np.arange(self.tiles) * self.step - self.taps // 2
        return np.where((reads >= 0) & (reads < self.size), reads, self.size)

    def sources(self) -> tuple[Indices, Indices]:
        """For each coordinate, the tile that gives it and which of that tile's outputs it is."""
        coordinates = np.arange(self.size)
        tile = np.minimum(coordinates // self.step, self.tiles - 1)
        return tile, coordinates - tile * self.step

    def _powers(self, count: int) -> Matrix:
        """[span, count]: evaluates a polynomial at every node. At infinity only the highest term counts."""
        nodes = np.array(_NODES[: self.span - 1], np.float64)
        return np.vstack([nodes[:, None] ** np.arange(count), np.eye(count)[-1]])


@dataclass(frozen=True, slots=True)
class StretchedAxis(Axis):
    """Tiles of 6 for 3 taps, of which the last is *stretched* to 7: 19 points take three tiles, not four.

    With no node at infinity, the 8 products of a tile give a seventh output too. It is as if the tile had read a ninth
    input, the *phantom*, which is a weighted sum of the other eight. The real ninth input is off the board and zero.
    So the board's last row is too large by the row of phantoms convolved with the kernel's last row, and its last
    column likewise. Those two *edges* are convolutions along one axis, and far cheaper than a fourth tile.
    """

    taps: int = 3
    step: int = 6

    @property
    def fits(self) -> bool:
        return self.size % self.step == 1

    @property
    def tiles(self) -> int:
        return self.size // self.step

    @property
    def outputs(self) -> int:
        return self.step + 1

    def phantom(self) -> Matrix:
        """[span]: the weights of that sum. Every other one is zero."""
        return np.asarray((_STRETCHED_NODES**self.span @ self.input_transform()).round(9))

    def edge_input_transform(self) -> Matrix:
        """An edge has a phantom of its own, in the corner, and that takes one more product."""
        return np.vstack([self.input_transform(), self.phantom()])

    def edge_kernels(self, weights: Floats) -> Floats:
        """[products, edges, inputs, outputs]. Both edges take away the corner's share, so each gives half back."""
        transform = np.vstack([-self.kernel_transform(), [0, 0, 0.5]]).astype(np.float32)
        return np.asarray(np.einsum("at,teio->aeio", transform, np.stack([weights[-1], weights[:, -1]], axis=1)))

    def edge_output_transform(self) -> Matrix:
        """From [products, edges] to a tile's `step` outputs on the row, those on the column, and the corner's."""
        transform = np.column_stack([self.output_transform(), np.eye(self.outputs)[-1]])
        return np.vstack([np.kron(transform[:-1], [1, 0]), np.kron(transform[:-1], [0, 1]), transform[-1].repeat(2)])

    def _powers(self, count: int) -> Matrix:
        return np.asarray(_STRETCHED_NODES[:, None] ** np.arange(count))


def transform_kernels(weights: Floats, down: Axis, across: Axis) -> Floats:
    """Transform kernels from [taps, taps, inputs, outputs] to [span, span, inputs, outputs]."""
    # Pyodide's numpy has no BLAS, and there einsum is several times faster than matmul.
    rows = np.einsum("ay,yxio->axio", down.kernel_transform().astype(np.float32), weights)
    return np.asarray(np.einsum("bx,axio->abio", across.kernel_transform().astype(np.float32), rows))


def _inverse(matrix: Matrix) -> Matrix:
    """A small matrix's inverse, by Gauss-Jordan elimination. A tab's first download leaves out numpy's LAPACK."""
    size = len(matrix)
    rows = np.hstack([matrix, np.eye(size)])
    for column in range(size):
        pivot = column + int(np.abs(rows[column:, column]).argmax())
        rows[[column, pivot]] = rows[[pivot, column]]
        unit = rows[column] / rows[column, column]
        rows -= np.outer(rows[:, column], unit)
        rows[column] = unit
    return rows[:, size:]
