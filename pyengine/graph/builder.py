"""The layers that the architecture is made of, in their plain form: Conv and standard operators.

There are three kinds of value. *Vectors* are [batch, channels]. *Tokens* are [batch, points, channels]. A *board* has
channels at every point too, in a layout that is each form's own; here it is [batch, channels, height, width].

In a masked graph, the board may fill only the top left of its buffer. Every norm then clears the points off the board,
so that convolutions and pooling find zeros there, and attention gives those points no weight.
"""

import math
from contextlib import AbstractContextManager
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pyengine.graph.options import GraphOptions
from pyengine.model.description import Activation, AttentionBlock, Conv, Dense, FeedForwardBlock, Norm, RmsNorm, RmsTip
from pyengine.model.tensors import Floats
from pyengine.onnx_format.writer import FLOAT, FLOAT16, ModelWriter, Value

Channels = slice | NDArray[np.intp]
ALL = slice(None)
_FAR_BELOW = 30_000  # any activation or attention score, yet finite in half precision


class Builder:
    """Writes each kind of layer as ONNX operators, in the plain form. Subclasses spell some layers differently."""

    channel_axis = 1  # of a board
    point_axes: tuple[int, ...] = (2, 3)

    def __init__(self, model: ModelWriter, width: int, height: int, options: GraphOptions, mask: Value | None) -> None:
        self.model = model
        self.options = options
        self.mask = mask  # [batch, 1, height, width]
        # With scale8, the inputs and every bias are an eighth of their size, and so is all that follows from them.
        self.unit = 1 / 8 if options.scale8 else 1.0
        self.node = model.node
        self.width, self.height, self.points = width, height, width * height
        self.largest = 0  # numbers for one position in the largest value

    def working_precision(self) -> AbstractContextManager[None]:
        return self.model.computing_in(FLOAT16 if self.options.precision == "fp16" else FLOAT)

    def full_precision(self) -> AbstractContextManager[None]:
        return self.model.computing_in(FLOAT)

    # Any value

    def add(self, a: Value, b: Value) -> Value:
        return self.node("Add", a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        return self.node("Mul", a, b)

    def scale(self, x: Value, factor: float | Value) -> Value:
        return self.multiply(x, factor if isinstance(factor, Value) else self.model.floats(factor))

    def to_units(self, x: Value) -> Value:
        return self.scale(x, self.unit) if self.options.scale8 else x

    def from_units(self, x: Value) -> Value:
        return self.scale(x, 1 / self.unit) if self.options.scale8 else x

    def reshape(self, x: Value, *shape: int) -> Value:
        """Reshape a value. A 0 keeps that dimension as it is, and -1 takes what is left."""
        return self.node("Reshape", x, self.model.integers(shape))

    def transpose(self, x: Value, *order: int) -> Value:
        return self.node("Transpose", x, perm=order)

    def gather(self, x: Value, indices: NDArray[np.integer], axis: int) -> Value:
        return self.node("Gather", x, self.model.indices(indices), axis=axis)

    def reduce(self, operator: str, x: Value, *axes: int, keep: bool = False) -> Value:
        return self.node(operator, x, self.model.integers(axes), keepdims=int(keep))

    def activate(self, x: Value, activation: Activation) -> Value:
        match activation:
            case Activation.IDENTITY:
                return x
            case Activation.RELU:
                return self.node("Relu", x)
            case Activation.SILU:
                return self.multiply(x, self.node("Sigmoid", x))
            case Activation.MISH:
                u = self.from_units(x)  # OpenVINO fuses Mish only in exactly this spelling
                return self.to_units(self.multiply(u, self.node("Tanh", self.node("Softplus", u))))

    def expect(self, numbers: int) -> None:
        self.largest = max(self.largest, numbers)

    # Vectors

    def dense(self, x: Value, *layers: Dense) -> Value:
        """Apply a fully connected layer to a vector."""
        for layer in layers:
            x = self.node("MatMul", x, self.model.floats(layer.weights))
            if layer.bias is not None:
                x = self.add(x, self.model.floats(self.unit * layer.bias))
            x = self.activate(x, layer.activation)
        return x

    def concat(self, *vectors: Value) -> Value:
        return self.node("Concat", *vectors, axis=1)

    @cached_property
    def relative_size(self) -> float | Value:
        """How pooling tells the network the board's size: -0.5 on 9x9, 0.5 on 19x19."""
        if self.mask is None:
            return (math.sqrt(self.points) - 14) / 10
        with self.full_precision():
            side = self.node("Sqrt", self.scale(self._coverage, self.points))
            return self.scale(self.add(side, self.model.floats(-14)), 0.1)

    @property
    def size_curve(self) -> float | Value:
        """The value head's second measure of size, which is highest for the smallest and the largest boards."""
        size = self.relative_size
        if isinstance(size, Value):
            return self.add(self.multiply(size, size), self.model.floats(-0.1))
        return size * size - 0.1

    # Boards

    def from_planes(self, planes: Value) -> Value:
        return planes

    def first_conv(self, planes: Value, conv: Conv) -> Value:
        """Make a board from the input planes."""
        return self.conv(self.from_planes(planes), conv)

    def conv(self, x: Value, conv: Conv) -> Value:
        """Apply a convolution to a board."""
        return self.conv_planes(x, conv)

    def conv_planes(self, planes: Value, conv: Conv) -> Value:
        """The Conv operator, from and to [batch, channels, height, width]."""
        self.expect(self.points * conv.outputs)
        kernels = conv.weights.transpose(3, 2, 0, 1)
        reach = [size // 2 * step for size, step in zip(conv.kernel, conv.dilation, strict=True)]
        weights = self.model.floats(kernels)
        return self.node("Conv", planes, weights, kernel_shape=conv.kernel, pads=reach * 2, dilations=conv.dilation)

    def norm(self, x: Value, norm: Norm) -> Value:
        """Apply a norm, with its activation, to a board."""
        scale, bias = (self.model.floats(values[:, None, None]) for values in (norm.scale, self.unit * norm.bias))
        return self.on_board(self.activate(self.add(self.multiply(x, scale), bias), norm.activation))

    def conv_norm(self, x: Value, conv: Conv, norm: Norm, bias: Value | None = None) -> Value:
        """A convolution, plus a vector if there is one, and then a norm."""
        x = self.conv(x, conv)
        return self.norm(x if bias is None else self.add_to_points(x, bias), norm)

    def add_to_points(self, x: Value, vector: Value) -> Value:
        return self.add(x, self.spread(vector))

    def spread(self, vector: Value) -> Value:
        """A vector in the shape that broadcasts over a board."""
        return self.reshape(vector, 0, -1, 1, 1)

    def divide_by_rms(self, x: Value, tip: RmsTip) -> Value:
        if not tip.whole_board:
            return self.unit_rms(x, tip.epsilon, self.channel_axis)
        # Means throughout: a sum over the board would overflow where a provider computes in half precision.
        squares = self.reduce("ReduceMean", self.multiply(x, x), self.channel_axis, keep=True)
        return self._divide_by_root(x, self.spread(self.mean(self.on_board(squares))), tip.epsilon)

    def unit_rms(self, x: Value, epsilon: float, axis: int) -> Value:
        with self.full_precision():
            return self._divide_by_root(x, self.reduce("ReduceMean", self.multiply(x, x), axis, keep=True), epsilon)

    def mean(self, x: Value) -> Value:
        """Each channel's mean over the points of the board."""
        with self.full_precision():
            mean = self.reduce("ReduceMean", x, *self.point_axes)
            return mean if self.mask is None else self.node("Div", mean, self._coverage)

    def maximum(self, x: Value) -> Value:
        """Each channel's maximum over the points of the board."""
        if self.mask is not None:
            x = self.add(x, self._penalty(self._board_mask))
        return self.reduce("ReduceMax", x, *self.point_axes)

    def on_board(self, x: Value) -> Value:
        return x if self.mask is None else self.multiply(x, self._board_mask)

    def flatten(self, x: Value) -> Value:
        """A vector of each channel's points in turn."""
        return self.reshape(x, 0, -1)

    def _divide_by_root(self, x: Value, square: Value, epsilon: float) -> Value:
        return self.node("Div", x, self.node("Sqrt", self.add(square, self.model.floats(epsilon))))

    # The mask

    @cached_property
    def _board_mask(self) -> Value:
        assert self.mask is not None
        return self.from_planes(self.mask)

    @cached_property
    def _coverage(self) -> Value:
        """A vector of one number: the share of the buffer that the board fills."""
        assert self.mask is not None
        return self.reduce("ReduceMean", self.mask, 2, 3)

    @cached_property
    def _key_penalty(self) -> Value:
        assert self.mask is not None
        return self._penalty(self.reshape(self.mask, 0, 1, 1, self.points))

    def _penalty(self, mask: Value) -> Value:
        return self.scale(self.add(mask, self.model.floats(-1)), _FAR_BELOW)

    # Tokens

    def to_tokens(self, x: Value) -> Value:
        """Lay a board out as transformer blocks take it."""
        return self.transpose(self.reshape(x, 0, 0, self.points), 0, 2, 1)

    def from_tokens(self, x: Value) -> Value:
        """The inverse of `to_tokens`."""
        return self.reshape(self.transpose(x, 0, 2, 1), 0, 0, self.height, self.width)

    def project(self, x: Value, matrix: Floats, inputs: Channels = ALL, outputs: Channels = ALL) -> Value:
        """Multiply by a matrix, or by a part of it."""
        shape = len(matrix[inputs, 0]), len(matrix[0, outputs])
        self.expect(self.points * shape[1])
        return self.node("MatMul", x, self.model.deferred(shape, lambda: matrix[inputs][:, outputs]))

    def hidden_units(self, block: FeedForwardBlock) -> Channels:
        """Which of the block's hidden channels to compute."""
        return ALL

    def rms_norm(self, x: Value, norm: RmsNorm) -> Value:
        """Apply an RMS norm to tokens."""
        return self.multiply(self.unit_rms(x, norm.epsilon, 2), self.model.floats(norm.scale))

    def add_and_norm(self, x: Value, y: Value, norm: RmsNorm) -> tuple[Value, Value]:
        """The sum of two sets of tokens, and that sum after an RMS norm."""
        total = self.add(x, y)
        return total, self.rms_norm(total, norm)

    def attend(self, x: Value, block: AttentionBlock) -> Value:
        """What every head reads from the other points, side by side."""
        self.expect(block.heads * self.points**2)
        key_head = np.arange(block.heads) // (block.heads // block.key_heads)
        query = self.split_heads(self.project(x, block.query), block.heads)
        key = self.split_heads(self.project(x, block.key), block.key_heads)
        value = self.split_heads(self.project(x, block.value), block.key_heads)
        if block.rotary is not None:
            query, key = self._rotate(query, block.rotary[key_head]), self._rotate(key, block.rotary)
        if block.key_heads < block.heads:
            key, value = self.gather(key, key_head, axis=1), self.gather(value, key_head, axis=1)
        scores = self.scale(self.node("MatMul", query, self.transpose(key, 0, 1, 3, 2)), block.key_size**-0.5)
        if self.mask is not None:
            scores = self.add(scores, self._key_penalty)
        return self.join_heads(self.node("MatMul", self.node("Softmax", scores, axis=3), value))

    def split_heads(self, x: Value, heads: int) -> Value:
        """Split tokens into [batch, heads, points, channels]."""
        return self.transpose(self.reshape(x, 0, 0, heads, -1), 0, 2, 1, 3)

    def join_heads(self, x: Value) -> Value:
        """The inverse of `split_heads`."""
        return self.reshape(self.transpose(x, 0, 2, 1, 3), 0, 0, -1)

    def angles(self, rates: Floats) -> NDArray[np.float64]:
        """[heads, points, pairs]: how far a rotary embedding turns each pair of channels."""
        y, x = np.divmod(np.arange(self.points, dtype=np.float64)[:, None], self.width)
        return np.asarray(x * rates[:, None, :, 0] + y * rates[:, None, :, 1])

    def _rotate(self, x: Value, rates: Floats) -> Value:
        """Turn each pair (a, b) into (a cos - b sin, b cos + a sin)."""
        heads, pairs, _ = rates.shape
        shape = heads, self.points, 2 * pairs
        cos = self.model.deferred(shape, lambda: np.cos(self.angles(rates)).repeat(2, axis=2))
        sin = self.model.deferred(shape, lambda: np.sin(self.angles(rates))[..., None] * [-1, 1])
        swapped = self.gather(x, np.arange(2 * pairs) ^ 1, axis=3)
        return self.add(self.multiply(x, cos), self.multiply(swapped, sin))


class ChannelsFirstBuilder(Builder):
    """The plain form with no tokens: transformer blocks work on boards, with 1x1 convolutions, as NPUs prefer."""

    def to_tokens(self, x: Value) -> Value:
        return x

    def from_tokens(self, x: Value) -> Value:
        return x

    def project(self, x: Value, matrix: Floats, inputs: Channels = ALL, outputs: Channels = ALL) -> Value:
        return self.conv(x, Conv(matrix[inputs][None, None, :, outputs]))

    def rms_norm(self, x: Value, norm: RmsNorm) -> Value:
        return self.multiply(self.unit_rms(x, norm.epsilon, 1), self.model.floats(norm.scale[:, None, None]))

    def split_heads(self, x: Value, heads: int) -> Value:
        return self.transpose(self.reshape(x, 0, heads, -1, self.points), 0, 1, 3, 2)

    def join_heads(self, x: Value) -> Value:
        return self.reshape(self.transpose(x, 0, 1, 3, 2), 0, -1, self.height, self.width)
