"""KataGo's network files: .bin.gz, .bin, .txt.gz and .txt, told apart by their content.

A file is its layers in order of use, each a name, its sizes and its weights. Every layer is read knowing how many
channels reach it, so sizes that do not agree are refused before their weights are read.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import BinaryIO

import numpy as np

from pyengine.model.description import (
    Activation,
    AttentionBlock,
    Block,
    BottleneckBlock,
    Conv,
    Dense,
    FeedForwardBlock,
    Network,
    Norm,
    PolicyHead,
    Pooling,
    ResidualBlock,
    RmsNorm,
    RmsTip,
    Trunk,
    ValueHead,
)
from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS, NetHeader, OutputScales
from pyengine.model.scanner import NetError, Scanner
from pyengine.model.tensors import Floats

__all__ = [
    "NEWEST",
    "OLDEST",
    "NetError",
    "opens_like_a_network",
    "read_network",
    "scan_network",
    "scanning",
    "version_error",
]

OLDEST, NEWEST = 8, 17
_MAX_CHANNELS = 2**16
_MAX_BLOCKS = 1024
_MAX_NESTING = 8
_MAX_KERNEL = 99

_OPENING = re.compile(rb"\s*[^\s\x00-\x1f<{]{1,256}\s+[0-9]{1,9}(\s+[0-9]|\s*\Z)")
_LOOKALIKES = {
    rb"\s*\Z": "it is empty",
    rb"\s*<": "it is a web page, which a server may have sent in its place",
    rb"(?s)PK.*\.pkl|\x80[\x02-\x05]": "it is a training checkpoint; use the exported .bin.gz",
    rb"PK": "it is a zip archive; use the .bin.gz or .txt.gz inside it",
    rb"(?s).{257}ustar|BZh|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd": "it is an archive; unpack it first",
    rb"version https://git-lfs": "it is a Git LFS pointer to one",
    rb"\s*\(\s*;": "it is a game record",
    rb"\x08[\x03-\x10][\x12\x3a]": "it is an ONNX model, and this needs the .bin.gz that it was made from",
    rb"[12]\s+-?[0-9]*\.[0-9]": "it looks like Leela Zero's weights",
}


def read_network(source: bytes | BinaryIO, name: str) -> Network:
    """Read a whole network. `name` is the file's, for messages. Raises `NetError` for anything wrong with it."""
    with scanning(source, name) as scanner:
        return scan_network(scanner)


@contextmanager
def scanning(source: bytes | BinaryIO, name: str) -> Iterator[Scanner]:
    """Open a scanner on a network's bytes or file."""
    try:
        yield Scanner(source, name)
    except MemoryError:
        raise NetError(f"{name} does not fit in memory. Use a smaller network.") from None


def scan_network(scanner: Scanner) -> Network:
    """Read a whole network from a scanner. Raises `NetError`."""
    return _Reader(scanner).network()


def opens_like_a_network(start: bytes) -> bool:
    """Whether a file's first bytes are those of a KataGo network."""
    return bool(_OPENING.match(start))


def version_error(name: str, version: int) -> NetError:
    """The error for a version outside `OLDEST` to `NEWEST`."""
    age, remedy = ("old", "Use a newer network") if version < OLDEST else ("new", "Upgrade to load it")
    return NetError(
        f"{name} is too {age}: it has format version {version}; this release reads {OLDEST} to {NEWEST}. {remedy}."
    )


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self.scan = scanner
        self.version = 0

    def network(self) -> Network:
        header = self.header()
        trunk = self.trunk(header.takes_metadata)
        network = Network(header, trunk, self.policy(trunk.spatial.outputs), self.value(trunk.spatial.outputs))
        self.scan.finish()
        return network

    def header(self) -> NetHeader:
        start = self.scan.peek(512).removeprefix(b"\xef\xbb\xbf")
        if not opens_like_a_network(start):
            causes = (cause for pattern, cause in _LOOKALIKES.items() if re.match(pattern, start))
            cause = next(causes, "it does not start with a name and a format version")
            raise NetError(f"{self.scan.name} is not a KataGo network: {cause}.")
        name = self.scan.word().removeprefix("\ufeff")
        self.version = self.scan.integer("the format version", 0, 10**9)
        if not OLDEST <= self.version <= NEWEST:
            if not self.scan.peek(1):
                raise self.scan.corrupt("the version is cut short")
            raise version_error(self.scan.name, self.version)
        self.size("spatial inputs", SPATIAL_INPUTS)
        self.size("global inputs", GLOBAL_INPUTS)
        scales = OutputScales()
        if self.version >= 13:
            scales = OutputScales(*(self.scan.positive(f"the {field.name} scale") for field in fields(OutputScales)))
        if self.version < 15:
            return NetHeader(name, self.version, scales)
        flags = [
            bool(self.option(what, known=1))
            for what in ("metadata encoder version", "pass-alive option", "territory option")
        ]
        self.reserved(5)
        return NetHeader(name, self.version, scales, *flags)

    def trunk(self, takes_metadata: bool) -> Trunk:
        self.begin()
        count = self.scan.integer("the number of blocks", 1, _MAX_BLOCKS)
        channels = self.size("channels")
        for _ in range(4):  # the blocks' inner widths, which each block states again
            self.scan.integer("a width", -1, _MAX_CHANNELS)
        rms_tip = False
        if self.version >= 15:
            rms_tip = bool(self.option("kind of normalisation", known=1))
            self.reserved(5)
        spatial = self.conv(SPATIAL_INPUTS, channels)
        globals_ = Dense(self.matrix(GLOBAL_INPUTS, channels))
        metadata = self.metadata_encoder(channels) if takes_metadata else ()
        blocks = tuple(self.block(channels, depth=0) for _ in range(count))
        return Trunk(spatial, globals_, metadata, blocks, self.rms_tip(channels) if rms_tip else self.norm(channels))

    def metadata_encoder(self, channels: int) -> tuple[Dense, ...]:
        self.begin()
        first = self.hidden_layer(self.size("metadata inputs", METADATA_INPUTS))
        second = self.hidden_layer(first.outputs)
        return first, second, Dense(self.matrix(second.outputs, channels))

    def policy(self, channels: int) -> PolicyHead:
        self.begin()
        outputs = 4 if self.version == 16 else 2 if self.version >= 12 else 1
        if self.version >= 17:
            outputs = self.scan.integer("the number of policies", 2, 4)
            self.reserved(3)
        conv = self.conv(channels)
        pooling = self.pooling(channels, conv.outputs)
        norm = self.norm(conv.outputs)
        moves = self.conv(conv.outputs, outputs)
        pooled = 3 * pooling.conv.outputs
        hidden = (self.hidden_layer(pooled),) if self.version >= 15 else ()
        passing = Dense(self.matrix(hidden[0].outputs if hidden else pooled, outputs))
        return PolicyHead(conv, pooling, norm, moves, (*hidden, passing))

    def value(self, channels: int) -> ValueHead:
        self.begin()
        if self.version >= 17:
            self.reserved(3)
        conv = self.conv(channels)
        norm = self.norm(conv.outputs)
        hidden = self.hidden_layer(3 * conv.outputs)
        value = Dense(self.matrix(hidden.outputs, 3), self.bias(3))
        scores = 6 if self.version >= 9 else 4
        score = Dense(self.matrix(hidden.outputs, scores), self.bias(scores))
        return ValueHead(conv, norm, hidden, value, score, self.conv(conv.outputs, 1))

    # Blocks

    def block(self, channels: int, depth: int) -> Block:
        match kind := self.scan.word():
            case "ordinary_block" | "gpool_block":
                return self.residual_block(channels, pools=kind == "gpool_block")
            case "nested_bottleneck_block":
                return self.bottleneck_block(channels, depth)
            case "transformer_attention_block":
                return self.attention_block(channels)
            case "transformer_ffn_block":
                return self.feed_forward_block(channels)
        raise self.unknown("kind of block", kind)

    def residual_block(self, channels: int, pools: bool) -> ResidualBlock:
        self.begin()
        pre = self.norm(channels)
        conv1 = self.conv(channels)
        pooling = self.pooling(channels, conv1.outputs) if pools else None
        return ResidualBlock(pre, conv1, pooling, self.norm(conv1.outputs), self.conv(conv1.outputs, channels))

    def pooling(self, inputs: int, outputs: int) -> Pooling:
        conv = self.conv(inputs)
        return Pooling(conv, self.norm(conv.outputs), Dense(self.matrix(3 * conv.outputs, outputs)))

    def bottleneck_block(self, channels: int, depth: int) -> BottleneckBlock:
        self.begin()
        if depth == _MAX_NESTING:
            raise self.scan.corrupt(f"blocks are nested more than {_MAX_NESTING} deep")
        count = self.scan.integer("the number of blocks", 1, _MAX_BLOCKS)
        pre = self.norm(channels)
        narrow = self.conv(channels)
        blocks = tuple(self.block(narrow.outputs, depth + 1) for _ in range(count))
        return BottleneckBlock(pre, narrow, blocks, self.norm(narrow.outputs), self.conv(narrow.outputs, channels))

    def attention_block(self, channels: int) -> AttentionBlock:
        self.begin()
        heads, key_heads = self.size("heads"), self.size("key heads")
        key_size, value_size = self.size("channels of a key"), self.size("channels of a value")
        rotates, learned = self.flag("the rotary flag"), self.flag("the learned-rotary flag")
        if heads % key_heads:
            raise self.scan.corrupt(f"{heads} heads cannot share {key_heads} key heads")
        if rotates and key_size % 2:
            raise self.scan.corrupt(f"a key of {key_size} channels cannot be rotated in pairs")
        norm = self.rms_norm(channels)
        query = self.matrix(channels, heads * key_size)
        key = self.matrix(channels, key_heads * key_size)
        value = self.matrix(channels, key_heads * value_size)
        out = self.matrix(heads * value_size, channels)
        rotary = self.rotary(key_heads, key_size // 2, learned) if rotates else None
        return AttentionBlock(norm, heads, key_heads, query, key, value, out, rotary)

    def rotary(self, key_heads: int, pairs: int, learned: bool) -> Floats:
        self.begin()
        if learned:
            return self.scan.floats(self.size("key heads", key_heads), self.size("pairs", pairs), self.size("axes", 2))
        # A fixed embedding turns half of the pairs with y and the rest with x, at rates that fall geometrically.
        theta, half = self.scan.positive("the rotary base"), pairs // 2
        rates = np.zeros((key_heads, pairs, 2), np.float32)
        rates[:, :half, 1] = theta ** (-2 * np.arange(half) / pairs)
        rates[:, half:, 0] = theta ** (-2 * np.arange(pairs - half) / pairs)
        return rates

    def feed_forward_block(self, channels: int) -> FeedForwardBlock:
        self.begin()
        self.size("channels", channels)
        hidden = self.size("hidden channels")
        if not self.flag("the SwiGLU flag"):
            raise NetError(
                f"{self.scan.name} cannot be run: {self.scan.layer} is a feed-forward block without SwiGLU, "
                "and the format does not say what such a block computes."
            )
        norm = self.rms_norm(channels)
        up, gate = self.matrix(channels, hidden), self.matrix(channels, hidden)
        return FeedForwardBlock(norm, up, gate, self.matrix(hidden, channels))

    # Layers

    def conv(self, inputs: int, outputs: int | None = None) -> Conv:
        self.begin()
        height, width = (self.scan.integer("the kernel's size", 1, _MAX_KERNEL) for _ in range(2))
        if not height & width & 1:
            raise self.scan.corrupt(f"a {height}x{width} kernel has no centre")
        shape = height, width, self.size("inputs", inputs), self.size("outputs", outputs)
        down, across = (self.scan.integer("the dilation", 1, _MAX_KERNEL) for _ in range(2))
        return Conv(self.scan.floats(*shape), (down, across))

    def matrix(self, inputs: int, outputs: int | None = None) -> Floats:
        self.begin()
        return self.scan.floats(self.size("inputs", inputs), self.size("outputs", outputs))

    def bias(self, channels: int) -> Floats:
        self.begin()
        return self.scan.floats(self.size("channels", channels))

    def hidden_layer(self, inputs: int) -> Dense:
        weights = self.matrix(inputs)
        return Dense(weights, self.bias(weights.shape[1]), self.activation())

    def norm(self, channels: int) -> Norm:
        self.begin()
        self.size("channels", channels)
        epsilon = self.scan.positive("epsilon")
        has_gain, has_shift = self.flag("the scale flag"), self.flag("the bias flag")
        mean, variance = self.scan.floats(channels), self.scan.floats(channels)
        gain = self.scan.floats(channels) if has_gain else np.float32(1)
        shift = self.scan.floats(channels) if has_shift else np.float32(0)
        with np.errstate(all="ignore"):
            scale = gain / np.sqrt(variance + np.float32(epsilon))
            bias = shift - mean * scale
        if not np.isfinite([scale, bias]).all():
            raise self.scan.corrupt("a variance is negative, or a scale is not finite")
        return Norm(scale, bias, self.activation())

    def rms_norm(self, channels: int) -> RmsNorm:
        self.begin()
        self.size("channels", channels)
        epsilon = self.scan.positive("epsilon")
        return RmsNorm(self.scan.floats(channels), epsilon)

    def rms_tip(self, channels: int) -> RmsTip:
        self.begin()
        self.size("channels", channels)
        epsilon, whole_board = self.scan.positive("epsilon"), self.flag("the spatial flag")
        self.option("size of channel groups", known=0)
        scale, bias = self.scan.floats(channels), self.scan.floats(channels)
        return RmsTip(epsilon, whole_board, Norm(scale, bias, self.activation()))

    def activation(self) -> Activation:
        self.begin()
        if self.version < 11:
            return Activation.RELU
        kind = self.scan.word()
        try:
            return Activation(kind)
        except ValueError:
            raise self.unknown("activation", kind) from None

    # Fields

    def begin(self) -> None:
        self.scan.layer = f"layer {self.scan.word()[:80]!r}"

    def size(self, what: str, expected: int | None = None) -> int:
        return self.scan.integer(f"the number of {what}", expected or 1, expected or _MAX_CHANNELS)

    def flag(self, what: str) -> bool:
        return bool(self.scan.integer(what, 0, 1))

    def option(self, what: str, known: int) -> int:
        """A number whose values past `known` are left for later formats."""
        value = self.scan.integer(f"the {what}", 0, 10**9)
        if value > known:
            raise self.unknown(what, str(value))
        return value

    def reserved(self, count: int) -> None:
        for _ in range(count):
            self.option("value of a reserved option", known=0)

    def unknown(self, what: str, word: str) -> NetError:
        if not (re.fullmatch(r"\w{1,80}", word, re.ASCII) and self.scan.peek(1)):
            return self.scan.corrupt(f"{word[:20]!r} is no {what}")
        return NetError(
            f"{self.scan.name} is too new, or corrupt: it has an unknown {what}, {word!r}, near {self.scan.layer}. "
            "Upgrade, or download it again."
        )
