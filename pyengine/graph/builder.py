"""The layers that the architecture is made of, in their plain form: Conv and standard operators.

There are three kinds of value. *Vectors* are [batch, channels]. *Tokens* are [batch, points, channels]. A *board* has
channels at every point too, in a layout that is each form's own; here it is [batch, channels, height, width].
"""

import numpy as np
from numpy.typing import NDArray

from pyengine.model.description import Activation, AttentionBlock, Conv, Dense, FeedForwardBlock, Norm, RmsNorm, RmsTip
from pyengine.model.tensors import Floats
from pyengine.onnx_format.writer import ModelWriter, Value

Channels = slice | NDArray[np.intp]
ALL = slice(None)


class Builder:
    def __init__(self, model: ModelWriter, width: int, height: int) -> None:
        self.model = model
        self.node = model.node
        self.width, self.height, self.points = width, height, width * height
        self.largest = 0  # numbers for one position in the largest value

    # Any value

    def add(self, a: Value, b: Value) -> Value:
        return self.node("Add", a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        return self.node("Mul", a, b)

    def scale(self, x: Value, factor: float) -> Value:
        return self.multiply(x, self.model.floats(factor))

    def reshape(self, x: Value, *shape: int) -> Value:
        """A 0 keeps that dimension as it is, and -1 takes what is left."""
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
                return self.multiply(x, self.node("Tanh", self.node("Softplus", x)))

    def expect(self, numbers: int) -> None:
        self.largest = max(self.largest, numbers)

    # Vectors

    def dense(self, x: Value, *layers: Dense) -> Value:
        for layer in layers:
            x = self.node("MatMul", x, self.model.floats(layer.weights))
            if layer.bias is not None:
                x = self.add(x, self.model.floats(layer.bias))
            x = self.activate(x, layer.activation)
        return x

    def concat(self, *vectors: Value) -> Value:
        return self.node("Concat", *vectors, axis=1)

    # Boards

    def first_conv(self, planes: Value, conv: Conv) -> Value:
        """Make a board from the input planes."""
        return self.conv_planes(planes, conv)

    def conv(self, x: Value, conv: Conv) -> Value:
        return self.conv_planes(x, conv)

    def conv_planes(self, planes: Value, conv: Conv) -> Value:
        """The Conv operator, from and to [batch, channels, height, width]."""
        self.expect(self.points * conv.outputs)
        kernels = conv.weights.transpose(3, 2, 0, 1)
        reach = [size // 2 * step for size, step in zip(conv.kernel, conv.dilation, strict=True)]
        weights = self.model.floats(kernels)
        return self.node("Conv", planes, weights, kernel_shape=conv.kernel, pads=reach * 2, dilations=conv.dilation)

    def norm(self, x: Value, norm: Norm) -> Value:
        scale, bias = (self.model.floats(values[:, None, None]) for values in (norm.scale, norm.bias))
        return self.activate(self.add(self.multiply(x, scale), bias), norm.activation)

    def conv_norm(self, x: Value, conv: Conv, norm: Norm, bias: Value | None = None) -> Value:
        """A convolution, plus a vector if there is one, and then a norm."""
        x = self.conv(x, conv)
        return self.norm(x if bias is None else self.add_to_points(x, bias), norm)

    def add_to_points(self, x: Value, vector: Value) -> Value:
        return self.add(x, self.reshape(vector, 0, -1, 1, 1))

    def divide_by_rms(self, x: Value, tip: RmsTip) -> Value:
        return self.unit_rms(x, tip.epsilon, *((1, 2, 3) if tip.whole_board else (1,)))

    def unit_rms(self, x: Value, epsilon: float, *axes: int) -> Value:
        mean_square = self.reduce("ReduceMean", self.multiply(x, x), *axes, keep=True)
        return self.node("Div", x, self.node("Sqrt", self.add(mean_square, self.model.floats(epsilon))))

    def mean(self, x: Value) -> Value:
        return self.reduce("ReduceMean", x, 2, 3)

    def maximum(self, x: Value) -> Value:
        return self.reduce("ReduceMax", x, 2, 3)

    def flatten(self, x: Value) -> Value:
        """A vector of each channel's points in turn."""
        return self.reshape(x, 0, -1)

    # Tokens

    def to_tokens(self, x: Value) -> Value:
        return self.transpose(self.reshape(x, 0, 0, self.points), 0, 2, 1)

    def from_tokens(self, x: Value) -> Value:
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
        return self.multiply(self.unit_rms(x, norm.epsilon, 2), self.model.floats(norm.scale))

    def attend(self, x: Value, block: AttentionBlock) -> Value:
        """What every head reads from the other points, side by side."""
        self.expect(block.heads * self.points**2)
        key_head = np.arange(block.heads) // (block.heads // block.key_heads)
        query = self._heads(self.project(x, block.query), block.heads)
        key = self._heads(self.project(x, block.key), block.key_heads)
        value = self._heads(self.project(x, block.value), block.key_heads)
        if block.rotary is not None:
            query, key = self._rotate(query, block.rotary[key_head]), self._rotate(key, block.rotary)
        if block.key_heads < block.heads:
            key, value = self.gather(key, key_head, axis=1), self.gather(value, key_head, axis=1)
        scores = self.scale(self.node("MatMul", query, self.transpose(key, 0, 1, 3, 2)), block.key_size**-0.5)
        read = self.node("MatMul", self.node("Softmax", scores, axis=3), value)
        return self.reshape(self.transpose(read, 0, 2, 1, 3), 0, 0, -1)

    def angles(self, rates: Floats) -> NDArray[np.float64]:
        """[heads, points, pairs]: how far a rotary embedding turns each pair of channels."""
        y, x = np.divmod(np.arange(self.points, dtype=np.float64)[:, None], self.width)
        return np.asarray(x * rates[:, None, :, 0] + y * rates[:, None, :, 1])

    def _heads(self, x: Value, heads: int) -> Value:
        return self.transpose(self.reshape(x, 0, 0, heads, -1), 0, 2, 1, 3)

    def _rotate(self, x: Value, rates: Floats) -> Value:
        """Turn each pair (a, b) into (a cos - b sin, b cos + a sin)."""
        heads, pairs, _ = rates.shape
        shape = heads, self.points, 2 * pairs
        cos = self.model.deferred(shape, lambda: np.cos(self.angles(rates)).repeat(2, axis=2))
        sin = self.model.deferred(shape, lambda: np.sin(self.angles(rates))[..., None] * [-1, 1])
        swapped = self.gather(x, np.arange(2 * pairs) ^ 1, axis=3)
        return self.add(self.multiply(x, cos), self.multiply(swapped, sin))
