"""A network's layers and weights, whatever file they came from.

Matrices are [inputs, outputs]. Arrays are float32, shared and never written to.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum

from pyengine.model.header import NetHeader
from pyengine.model.tensors import Floats


class Activation(Enum):
    """An activation function."""

    IDENTITY = "ACTIVATION_IDENTITY"
    RELU = "ACTIVATION_RELU"
    MISH = "ACTIVATION_MISH"
    SILU = "ACTIVATION_SILU"


@dataclass(frozen=True, slots=True, eq=False)
class Conv:
    """A convolution with no bias, padded with zeros so that it keeps the board's size."""

    weights: Floats  # [height, width, inputs, outputs]
    dilation: tuple[int, int] = (1, 1)

    @property
    def kernel(self) -> tuple[int, int]:
        return self.weights.shape[0], self.weights.shape[1]

    @property
    def inputs(self) -> int:
        return int(self.weights.shape[2])

    @property
    def outputs(self) -> int:
        return int(self.weights.shape[3])


@dataclass(frozen=True, slots=True, eq=False)
class Dense:
    """A fully connected layer."""

    weights: Floats
    bias: Floats | None = None
    activation: Activation = Activation.IDENTITY

    @property
    def outputs(self) -> int:
        return int(self.weights.shape[1])


@dataclass(frozen=True, slots=True, eq=False)
class Norm:
    """`activation(x * scale + bias)` for each channel, which is all that a trained batch norm does."""

    scale: Floats
    bias: Floats
    activation: Activation


@dataclass(frozen=True, slots=True, eq=False)
class RmsNorm:
    """`x * scale / sqrt(mean(x * x) + epsilon)`, the mean being over one point's channels."""

    scale: Floats
    epsilon: float


@dataclass(frozen=True, slots=True, eq=False)
class RmsTip:
    """The end of a trunk that divides by the root mean square, of each point or of the whole board, before `norm`."""

    epsilon: float
    whole_board: bool
    norm: Norm


@dataclass(frozen=True, slots=True, eq=False)
class Pooling:
    """A side branch that sums up the whole board, and turns the summary into a bias for every point."""

    conv: Conv
    norm: Norm
    to_bias: Dense


@dataclass(frozen=True, slots=True, eq=False)
class ResidualBlock:
    """Two convolutions whose result is added to the block's input, perhaps with global pooling between them."""

    pre: Norm
    conv1: Conv
    pooling: Pooling | None
    mid: Norm
    conv2: Conv


@dataclass(frozen=True, slots=True, eq=False)
class BottleneckBlock:
    """A nested bottleneck: a stack of narrower blocks between two 1x1 convolutions."""

    pre: Norm
    narrow: Conv
    blocks: "tuple[Block, ...]"
    post: Norm
    widen: Conv


@dataclass(frozen=True, slots=True, eq=False)
class AttentionBlock:
    """Self-attention between points. Consecutive query heads share a head of keys and values."""

    norm: RmsNorm
    heads: int
    key_heads: int
    query: Floats
    key: Floats
    value: Floats
    out: Floats
    rotary: Floats | None  # [key heads, pairs of channels, 2]: the angle that a pair turns per step in x and in y

    @property
    def key_size(self) -> int:
        return int(self.key.shape[1]) // self.key_heads

    @property
    def value_size(self) -> int:
        return int(self.value.shape[1]) // self.key_heads


@dataclass(frozen=True, slots=True, eq=False)
class FeedForwardBlock:
    """SwiGLU: `(silu(x @ up) * (x @ gate)) @ down`."""

    norm: RmsNorm
    up: Floats
    gate: Floats
    down: Floats


Block = ResidualBlock | BottleneckBlock | AttentionBlock | FeedForwardBlock


@dataclass(frozen=True, slots=True, eq=False)
class Trunk:
    """The input layers and the blocks, which both heads read."""

    spatial: Conv
    globals: Dense
    metadata: tuple[Dense, ...]  # empty but for human-style networks
    blocks: tuple[Block, ...]
    tip: Norm | RmsTip


@dataclass(frozen=True, slots=True, eq=False)
class PolicyHead:
    """The layers that give a logit for each point and for the pass."""

    conv: Conv
    pooling: Pooling
    norm: Norm
    moves: Conv
    passing: tuple[Dense, ...]


@dataclass(frozen=True, slots=True, eq=False)
class ValueHead:
    """The layers that give the outcome, the score and the ownership."""

    conv: Conv
    norm: Norm
    hidden: Dense
    value: Dense
    score: Dense
    ownership: Conv


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Network:
    """A whole network: its header, its trunk and its two heads."""

    header: NetHeader
    trunk: Trunk
    policy: PolicyHead
    value: ValueHead

    def parts(self) -> Iterator[object]:
        """Every block, layer, array and activation, however deeply nested."""
        return _within((self.trunk, self.policy, self.value))

    def has(self, *kinds: type) -> bool:
        """Whether any of its parts is of this kind."""
        return any(isinstance(part, kinds) for part in self.parts())

    @property
    def is_transformer(self) -> bool:
        return self.has(AttentionBlock, FeedForwardBlock)


def _within(part: object) -> Iterator[object]:
    yield part
    inner = tuple(getattr(part, field.name) for field in fields(part)) if is_dataclass(part) else part
    if isinstance(inner, tuple):
        for each in inner:
            yield from _within(each)
