"""KataGo's network, written once. How each layer becomes operators is the builder's choice."""

import math
from dataclasses import replace
from itertools import groupby

from pyengine.graph.builder import Builder
from pyengine.model.description import (
    Activation,
    AttentionBlock,
    Block,
    BottleneckBlock,
    Dense,
    FeedForwardBlock,
    Network,
    PolicyHead,
    Pooling,
    ResidualBlock,
    RmsTip,
    Trunk,
    ValueHead,
)
from pyengine.onnx_format.writer import Value

POLICIES = 2  # plain and optimistic; further channels predict values that the search does not use


def network(g: Builder, net: Network, spatial: Value, globals_: Value, metadata: Value | None) -> Value:
    """One row of numbers for each position: move logits, pass logits, value, score, ownership."""
    x = trunk(g, net.trunk, spatial, globals_, metadata)
    return g.concat(*policy_head(g, x, net.policy), *value_head(g, x, net.value))


def trunk(g: Builder, trunk: Trunk, spatial: Value, globals_: Value, metadata: Value | None) -> Value:
    bias = g.dense(globals_, trunk.globals)
    if metadata is not None:
        bias = g.add(bias, g.dense(metadata, *trunk.metadata))
    x = stack(g, g.add_to_points(g.first_conv(spatial, trunk.spatial), bias), trunk.blocks)
    if isinstance(trunk.tip, RmsTip):
        return g.norm(g.divide_by_rms(x, trunk.tip), trunk.tip.norm)
    return g.norm(x, trunk.tip)


def stack(g: Builder, x: Value, blocks: tuple[Block, ...]) -> Value:
    for on_tokens, run in groupby(blocks, lambda block: isinstance(block, AttentionBlock | FeedForwardBlock)):
        x = g.to_tokens(x) if on_tokens else x
        for block in run:
            match block:
                case ResidualBlock():
                    x = g.add(x, residual(g, x, block))
                case BottleneckBlock():
                    x = g.add(x, bottleneck(g, x, block))
                case AttentionBlock():
                    x = g.add(x, attention(g, x, block))
                case FeedForwardBlock():
                    x = g.add(x, feed_forward(g, x, block))
        x = g.from_tokens(x) if on_tokens else x
    return x


def residual(g: Builder, x: Value, block: ResidualBlock) -> Value:
    x = g.norm(x, block.pre)
    bias = g.dense(pool(g, x, block.pooling), block.pooling.to_bias) if block.pooling else None
    return g.conv(g.conv_norm(x, block.conv1, block.mid, bias), block.conv2)


def bottleneck(g: Builder, x: Value, block: BottleneckBlock) -> Value:
    inner = stack(g, g.conv(g.norm(x, block.pre), block.narrow), block.blocks)
    return g.conv(g.norm(inner, block.post), block.widen)


def attention(g: Builder, x: Value, block: AttentionBlock) -> Value:
    return g.project(g.attend(g.rms_norm(x, block.norm), block), block.out)


def feed_forward(g: Builder, x: Value, block: FeedForwardBlock) -> Value:
    x, units = g.rms_norm(x, block.norm), g.hidden_units(block)
    up, gate = g.project(x, block.up, outputs=units), g.project(x, block.gate, outputs=units)
    return g.project(g.multiply(g.activate(up, Activation.SILU), gate), block.down, inputs=units)


def pool(g: Builder, x: Value, pooling: Pooling) -> Value:
    x = g.conv_norm(x, pooling.conv, pooling.norm)
    mean = g.mean(x)
    return g.concat(mean, g.scale(mean, _relative_size(g)), g.maximum(x))


def policy_head(g: Builder, x: Value, head: PolicyHead) -> tuple[Value, Value]:
    pooled = pool(g, x, head.pooling)
    x = g.conv_norm(x, head.conv, head.norm, g.dense(pooled, head.pooling.to_bias))
    moves = replace(head.moves, weights=head.moves.weights[..., :POLICIES])
    *hidden, last = head.passing
    passing = g.dense(pooled, *hidden, Dense(last.weights[:, :POLICIES]))
    return g.flatten(g.conv(x, moves)), passing


def value_head(g: Builder, x: Value, head: ValueHead) -> tuple[Value, Value, Value]:
    x = g.conv_norm(x, head.conv, head.norm)
    mean, size = g.mean(x), _relative_size(g)
    hidden = g.dense(g.concat(mean, g.scale(mean, size), g.scale(mean, size * size - 0.1)), head.hidden)
    return g.dense(hidden, head.value), g.dense(hidden, head.score), g.flatten(g.conv(x, head.ownership))


def _relative_size(g: Builder) -> float:
    """How pooling tells the network the board's size: -0.5 on 9x9, 0.5 on 19x19."""
    return (math.sqrt(g.points) - 14) / 10
