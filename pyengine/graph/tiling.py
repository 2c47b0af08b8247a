"""Winograd's convolution, as operators on a board of [points, batch, channels].

In the tiles, the position within a tile leads. So each transform is a small matrix that acts on all tiles at once, the
products with the kernels are one batched MatMul, and nothing is ever transposed.
"""

import math
from collections.abc import Callable

import numpy as np

from pyengine.graph.builder import Builder
from pyengine.graph.winograd import LONGEST_SPAN, Axis, Indices, Matrix, StretchedAxis, transform_kernels
from pyengine.model.description import Conv
from pyengine.model.tensors import Floats
from pyengine.onnx_format.writer import Value

# Larger tiles need fewer multiplications, and more numbers for each kernel. These limit a network's sum of them.
_MOST_STRETCHED_NUMBERS = 40_000_000  # more would leave room for fewer workers
_MOST_BROWSER_NUMBERS = 2**28  # a gigabyte, which a 32-bit heap can hold twice while it loads


def choose_tiling(g: Builder, kernel: tuple[int, int], kernels: int) -> "Tiling":
    """The cheapest tiling for the builder's board and device.

    `kernels` is how many the whole network has, one for each pair of an input and an output channel.
    """
    runs_on, precision = g.options.runs_on, g.options.float_precision
    axis = StretchedAxis(g.width)
    # Native kernels multiply so fast that reading the further weights would take all that is saved.
    is_worth_it = runs_on == "wasm" and kernels * (axis.span + 1) ** 2 <= _MOST_STRETCHED_NUMBERS
    if is_worth_it and precision == "fp32" and kernel == (3, 3) and g.width == g.height and axis.fits:
        return StretchedTiling(g, axis)
    span = LONGEST_SPAN[precision]
    if runs_on != "cpu":
        span = min(span, max(math.isqrt(_MOST_BROWSER_NUMBERS // kernels), max(kernel) + 1))
    down, across = Axis.cheapest(g.height, kernel[0], span), Axis.cheapest(g.width, kernel[1], span)
    return (Tiling if runs_on == "gpu" else SeparableTiling)(g, down, across)


class Tiling:
    """The tiling for a GPU, where each operator is a dispatch: one matrix transforms both axes."""

    def __init__(self, g: Builder, down: Axis, across: Axis) -> None:
        self._g = g
        self._down, self._across = down, across

    def convolve(self, x: Value, conv: Conv, weights: Callable[[], Floats]) -> Value:
        """Add a convolution, computed tile by tile. `weights` stands in for the convolution's own."""
        return self._convolve_padded(self._padded(x), conv, weights)

    def _convolve_padded(self, x: Value, conv: Conv, weights: Callable[[], Floats]) -> Value:
        g, down, across = self._g, self._down, self._across
        products, tiles = down.span * across.span, down.tiles * across.tiles
        g.expect(products * tiles * max(conv.inputs, conv.outputs))
        x = self._multiply(self._into_tiles(x), conv, products, lambda: transform_kernels(weights(), down, across))
        x = g.reshape(self._out_of_tiles(x), down.outputs * across.outputs * tiles, -1, conv.outputs)
        (row, y), (column, x_in_tile) = down.sources(), across.sources()
        shape = down.outputs, across.outputs, down.tiles, across.tiles
        return self._pick(x, np.ravel_multi_index((y[:, None], x_in_tile, row[:, None], column), shape))

    def _into_tiles(self, x: Value) -> Value:
        """To [y in tile, x in tile, row of tiles, column of tiles, batch, channels], transformed."""
        down, across = self._down, self._across
        x = self._pick(x, self._points(down.reads()[:, None, :, None], across.reads()[None, :, None, :]))
        return self._transform(x, np.kron(down.input_transform(), across.input_transform()))

    def _out_of_tiles(self, x: Value) -> Value:
        return self._transform(x, np.kron(self._down.output_transform(), self._across.output_transform()))

    def _padded(self, x: Value) -> Value:
        """With one more point, of zeros."""
        return self._g.node("Pad", x, self._g.model.integers([0, 0, 0, 1, 0, 0]))

    def _points(self, y: Indices, x: Indices) -> Indices:
        """On the padded board."""
        height, width = self._down.size, self._across.size
        return np.where((y < height) & (x < width), y * width + x, height * width)

    def _pick(self, x: Value, indices: Indices) -> Value:
        return self._g.gather(x, indices.ravel(), axis=0)

    def _transform(self, x: Value, matrix: Matrix, *outer: int) -> Value:
        """Along the leading axis, or the one that follows axes of the sizes `outer`."""
        g = self._g
        return g.node("MatMul", g.model.shared_floats(matrix), g.reshape(x, *outer, matrix.shape[1], -1))

    def _multiply(self, x: Value, conv: Conv, products: int, kernels: Callable[[], Floats]) -> Value:
        g = self._g
        matrices = g.model.deferred((products, conv.inputs, conv.outputs), kernels)
        return g.node("MatMul", g.reshape(x, products, -1, conv.inputs), matrices)


class SeparableTiling(Tiling):
    """The tiling for a CPU, where multiplications count: it transforms one axis at a time."""

    def _into_tiles(self, x: Value) -> Value:
        """Tiles overlap, so the columns are cut only after the rows have been transformed."""
        down, across = self._down, self._across
        shape = down.span, down.tiles, across.size + 1
        x = self._pick(x, self._points(down.reads()[:, :, None], np.arange(across.size + 1)))
        x = self._g.reshape(self._transform(x, down.input_transform()), math.prod(shape), -1)
        y, _, row, _ = np.ogrid[: down.span, :1, : down.tiles, :1]
        x = self._pick(x, np.ravel_multi_index((y, row, across.reads()[:, None, :]), shape))
        return self._transform(x, across.input_transform(), down.span)

    def _out_of_tiles(self, x: Value) -> Value:
        x = self._transform(x, self._down.output_transform())
        return self._transform(x, self._across.output_transform(), self._down.outputs)


class StretchedTiling(SeparableTiling):
    """A tiling of a square board whose last tiles are larger. `StretchedAxis` explains the edges."""

    def __init__(self, g: Builder, axis: StretchedAxis) -> None:
        super().__init__(g, axis, axis)
        self._axis = axis

    def _convolve_padded(self, x: Value, conv: Conv, weights: Callable[[], Floats]) -> Value:
        g, axis = self._g, self._axis
        edges = self._transform(self._phantoms(x), axis.edge_input_transform())
        edges = self._multiply(edges, conv, 2 * (axis.span + 1), lambda: axis.edge_kernels(weights()))
        outward = axis.edge_output_transform()
        edges = g.reshape(self._transform(edges, outward), len(outward) * axis.tiles, -1, conv.outputs)
        # Every tile gives an output for the corner, and only the last tile's is wanted.
        edges = self._pick(edges, np.append(np.arange(2 * axis.step * axis.tiles), -1))
        along = np.add.outer(np.arange(axis.step), np.arange(axis.tiles) * axis.step).ravel()
        last = axis.size - 1
        points = np.concatenate([last * axis.size + along, along * axis.size + last, [last * axis.size + last]])
        board = super()._convolve_padded(x, conv, weights)
        return g.node("ScatterND", board, g.model.integers(points[:, None]), edges, reduction="add")

    def _phantoms(self, x: Value) -> Value:
        """[position in tile, edge, tile, batch, channels]."""
        phantom, along = self._axis.phantom(), self._axis.reads()
        terms = np.flatnonzero(phantom)
        inward = along[terms, -1, None, None]
        x = self._pick(x, np.stack([self._points(inward, along), self._points(along, inward)], axis=2))
        return self._transform(x, phantom[None, terms])
