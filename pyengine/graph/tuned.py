"""The tuned form: the same numbers from fewer multiplications and fewer passes. docs/graph.md explains each trick.

Boards keep their channels last, so that nearly all of the work is MatMuls. They are [points, batch, channels] where
the trunk has wide kernels, and otherwise tokens.
"""

import numpy as np

from pyengine.graph import winograd
from pyengine.graph.builder import Builder, Channels
from pyengine.graph.options import GraphOptions
from pyengine.graph.tiling import choose_tiling
from pyengine.model.description import (
    Activation,
    AttentionBlock,
    Conv,
    FeedForwardBlock,
    Network,
    Norm,
    ResidualBlock,
    RmsNorm,
    RmsTip,
)
from pyengine.model.tensors import Floats
from pyengine.onnx_format.writer import ModelWriter, Value

_LANES = 16  # matrix kernels work on this many columns at a time


class TunedBuilder(Builder):
    """Writes layers in the tuned form."""

    channel_axis = 2

    def __init__(
        self, model: ModelWriter, width: int, height: int, options: GraphOptions, mask: Value | None, network: Network
    ) -> None:
        super().__init__(model, width, height, options, mask)
        self._point_axis = 0 if network.has(ResidualBlock) else 1
        self.point_axes = (self._point_axis,)
        wide = (part for part in network.parts() if isinstance(part, Conv) and part.kernel != (1, 1))
        self._kernels = sum(conv.inputs * conv.outputs for conv in wide)

    # Any value

    def activate(self, x: Value, activation: Activation) -> Value:
        if activation is Activation.SILU:
            return self.node("com.microsoft.QuickGelu", x, alpha=1.0)
        return super().activate(x, activation)

    # Boards

    def from_planes(self, planes: Value) -> Value:
        return self.transpose(self.reshape(planes, 0, 0, -1), *((2, 0, 1) if self._point_axis == 0 else (0, 2, 1)))

    def conv(self, x: Value, conv: Conv, scale: Floats | None = None) -> Value:
        """Apply a convolution to a board. `scale` multiplies each output channel, at no cost."""

        def weights() -> Floats:
            return conv.weights if scale is None else conv.weights * scale

        if conv.kernel == (1, 1):
            self.expect(self.points * conv.outputs)
            return self.node("MatMul", x, self.model.deferred((conv.inputs, conv.outputs), weights))
        if conv.dilation != (1, 1) or max(conv.kernel) > winograd.LARGEST_KERNEL[self.options.float_precision]:
            return self.from_planes(self.conv_planes(self._to_planes(x), Conv(weights(), conv.dilation)))

        tiling = choose_tiling(self, conv.kernel, self._kernels)
        x = tiling.convolve(self._swap_if(self._point_axis == 1, x), conv, weights)
        return self._swap_if(self._point_axis == 1, x)

    def norm(self, x: Value, norm: Norm) -> Value:
        scale = self._sign(norm) * norm.scale
        return self._finish_norm(x if (scale == 1).all() else self.multiply(x, self.model.floats(scale)), norm)

    def conv_norm(self, x: Value, conv: Conv, norm: Norm, bias: Value | None = None) -> Value:
        scale = self._sign(norm) * norm.scale
        vector = None if bias is None else self.multiply(bias, self.model.floats(scale))
        return self._finish_norm(self.conv(x, conv, scale), norm, vector)

    def spread(self, vector: Value) -> Value:
        return vector if self._point_axis == 0 else self.reshape(vector, 0, 1, -1)

    def divide_by_rms(self, x: Value, tip: RmsTip) -> Value:
        if tip.whole_board:
            return super().divide_by_rms(x, tip)
        return self.rms_norm(x, RmsNorm(np.ones_like(tip.norm.scale), tip.epsilon))

    def flatten(self, x: Value) -> Value:
        return self.reshape(self._channels_first(x), 0, -1)

    def _finish_norm(self, x: Value, norm: Norm, vector: Value | None = None) -> Value:
        """Shift and activate a board that has been scaled, `_sign` included."""
        bias = self.model.floats(self._sign(norm) * self.unit * norm.bias)
        x = self.add(x, bias) if vector is None else self.add_to_points(x, self.add(vector, bias))
        return self.on_board(self._mish_of_negated(x) if self._sign(norm) < 0 else self.activate(x, norm.activation))

    def _sign(self, norm: Norm) -> int:
        """-1 for `_mish_of_negated`, whose subtraction would lose too much in half precision."""
        return -1 if norm.activation is Activation.MISH and self.options.float_precision == "fp32" else 1

    def _mish_of_negated(self, y: Value) -> Value:
        """mish(-y) = y (1 - 2 / (1 + sigmoid(y)^2)), which avoids Softplus: no CPU provider vectorises that."""
        one, two = self.model.floats(1), self.model.floats(2)
        sigmoid = self.node("Sigmoid", self.from_units(y))
        ratio = self.node("Div", two, self.add(self.multiply(sigmoid, sigmoid), one))
        return self.multiply(y, self.node("Sub", one, ratio))

    def _channels_first(self, x: Value) -> Value:
        return self.transpose(x, 1 - self._point_axis, 2, self._point_axis)

    def _to_planes(self, x: Value) -> Value:
        return self.reshape(self._channels_first(x), 0, 0, self.height, self.width)

    def _swap_if(self, needed: bool, x: Value) -> Value:
        return self.transpose(x, 1, 0, 2) if needed else x

    # Tokens

    def to_tokens(self, x: Value) -> Value:
        return self._swap_if(self._point_axis == 0, x)

    def from_tokens(self, x: Value) -> Value:
        return self._swap_if(self._point_axis == 0, x)

    def hidden_units(self, block: FeedForwardBlock) -> Channels:
        """The hidden channels that matter.

        Training leaves some units with nothing but zeros on one side, and those add nothing.
        """
        dead = ~(block.up.any(axis=0) & block.gate.any(axis=0) & block.down.any(axis=1))
        living = max(1, int(np.count_nonzero(~dead)))
        return np.argsort(dead, kind="stable")[: living + -living % _LANES]

    def rms_norm(self, x: Value, norm: RmsNorm) -> Value:
        with self.full_precision():
            return self.node("SimplifiedLayerNormalization", x, self.model.floats(norm.scale), epsilon=norm.epsilon)

    def add_and_norm(self, x: Value, y: Value, norm: RmsNorm) -> tuple[Value, Value]:
        # One operator for both saves a GPU a dispatch. In half precision it could overflow.
        if self.options.runs_on != "gpu" or self.options.precision != "fp32":
            return super().add_and_norm(x, y, norm)
        operator, scale = "com.microsoft.SkipSimplifiedLayerNormalization", self.model.floats(norm.scale)
        normed = self.node(operator, x, y, scale, epsilon=norm.epsilon)
        return self.model.further_result(3), normed

    def attend(self, x: Value, block: AttentionBlock) -> Value:
        if self.mask is not None:  # on WebGPU, the fused operator takes no mask of keys
            return super().attend(x, block)
        self.expect(block.heads * self.points**2)
        query, key, value = (self.project(x, matrix) for matrix in (block.query, block.key, block.value))
        key_head = np.arange(block.heads) // (block.heads // block.key_heads)
        if block.key_heads < block.heads:
            key, value = (
                self.reshape(self.gather(self.reshape(shared, 0, 0, block.key_heads, -1), key_head, axis=2), 0, 0, -1)
                for shared in (key, value)
            )
        if block.rotary is not None:
            # All heads side by side count as one, since the operator has a single table and each head has its own.
            rates = block.rotary[key_head].reshape(1, -1, 2)
            shape = self.points, rates.shape[1]
            cos = self.model.deferred(shape, lambda: np.cos(self.angles(rates)))
            sin = self.model.deferred(shape, lambda: np.sin(self.angles(rates)))
            first_point = self.model.integers([0])
            query, key = (
                self.node("com.microsoft.RotaryEmbedding", turned, first_point, cos, sin, interleaved=1)
                for turned in (query, key)
            )
        return self.node("com.microsoft.MultiHeadAttention", query, key, value, num_heads=block.heads)
