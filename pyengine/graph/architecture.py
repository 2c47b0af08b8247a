"""KataGo's network, written once. How each layer becomes operators is the builder's choice."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, cast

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

TokenBlock = AttentionBlock | FeedForwardBlock


class Heads(NamedTuple):
    """The outputs of both heads, as vectors in the builder's units."""

    moves: Value
    passing: Value
    value: Value
    score: Value
    ownership: Value


def network(g: Builder, net: Network, policies: int, spatial: Value, globals_: Value, metadata: Value | None) -> Heads:
    """Add a whole network to the graph, with only the first so many of its policies."""
    x = trunk(g, net.trunk, spatial, globals_, metadata)
    return Heads(*policy_head(g, x, net.policy, policies), *value_head(g, x, net.value))


def trunk(g: Builder, trunk: Trunk, spatial: Value, globals_: Value, metadata: Value | None) -> Value:
    """Add the input layers, the blocks and the final norm."""
    bias = g.dense(g.to_units(globals_), trunk.globals)
    if metadata is not None:
        bias = g.add(bias, g.dense(g.to_units(metadata), *trunk.metadata))
    with g.working_precision():
        x = stack(g, g.add_to_points(g.first_conv(g.to_units(spatial), trunk.spatial), bias), trunk.blocks)
    if isinstance(trunk.tip, RmsTip):
        return g.norm(g.divide_by_rms(x, trunk.tip), trunk.tip.norm)
    return g.norm(x, trunk.tip)


def stack(g: Builder, x: Value, blocks: tuple[Block, ...]) -> Value:
    """Add some blocks, one after another. A new kind of block gets a case here."""
    for on_tokens, run in groupby(blocks, lambda block: isinstance(block, TokenBlock)):
        if on_tokens:
            x = g.from_tokens(transformer(g, g.to_tokens(x), cast(Iterator[TokenBlock], run)))
            continue
        for block in run:
            match block:
                case ResidualBlock():
                    x = g.add(x, residual(g, x, block))
                case BottleneckBlock():
                    x = g.add(x, bottleneck(g, x, block))
    return x


def transformer(g: Builder, x: Value, blocks: Iterator[TokenBlock]) -> Value:
    """Add a run of transformer blocks. Each one's result is added to the tokens as the next one normalises them."""
    result = None
    for block in blocks:
        x, normed = g.add_and_norm(x, result, block.norm) if result else (x, g.rms_norm(x, block.norm))
        result = attention(g, normed, block) if isinstance(block, AttentionBlock) else feed_forward(g, normed, block)
    return g.add(x, result) if result else x


def residual(g: Builder, x: Value, block: ResidualBlock) -> Value:
    """Add a residual block."""
    x = g.norm(x, block.pre)
    bias = g.dense(pool(g, x, block.pooling), block.pooling.to_bias) if block.pooling else None
    return g.conv(g.conv_norm(x, block.conv1, block.mid, bias), block.conv2)


def bottleneck(g: Builder, x: Value, block: BottleneckBlock) -> Value:
    """Add a nested bottleneck block."""
    inner = stack(g, g.conv(g.norm(x, block.pre), block.narrow), block.blocks)
    return g.conv(g.norm(inner, block.post), block.widen)


def attention(g: Builder, x: Value, block: AttentionBlock) -> Value:
    """Add a transformer's attention block, after its norm."""
    return g.project(g.attend(x, block), block.out)


def feed_forward(g: Builder, x: Value, block: FeedForwardBlock) -> Value:
    """Add a transformer's feed-forward block, after its norm."""
    units = g.hidden_units(block)
    up, gate = g.project(x, block.up, outputs=units), g.project(x, block.gate, outputs=units)
    return g.project(g.multiply(g.activate(up, Activation.SILU), gate), block.down, inputs=units)


def pool(g: Builder, x: Value, pooling: Pooling) -> Value:
    """Add global pooling, which gives a bias for each channel."""
    x = g.conv_norm(x, pooling.conv, pooling.norm)
    mean = g.mean(x)
    return g.concat(mean, g.scale(mean, g.relative_size), g.maximum(x))


def policy_head(g: Builder, x: Value, head: PolicyHead, policies: int) -> tuple[Value, Value]:
    """Add the policy head, and give the logits of the points and of the pass."""
    pooled = pool(g, x, head.pooling)
    x = g.conv_norm(x, head.conv, head.norm, g.dense(pooled, head.pooling.to_bias))
    moves = replace(head.moves, weights=head.moves.weights[..., :policies])
    *hidden, last = head.passing
    passing = g.dense(pooled, *hidden, Dense(last.weights[:, :policies]))
    return g.flatten(g.conv(x, moves)), passing


def value_head(g: Builder, x: Value, head: ValueHead) -> tuple[Value, Value, Value]:
    """Add the value head, and give the outcome, the score and the ownership."""
    x = g.conv_norm(x, head.conv, head.norm)
    mean = g.mean(x)
    hidden = g.dense(g.concat(mean, g.scale(mean, g.relative_size), g.scale(mean, g.size_curve)), head.hidden)
    return g.dense(hidden, head.value), g.dense(hidden, head.score), g.flatten(g.conv(x, head.ownership))
