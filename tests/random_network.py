"""Small random networks in KataGo's format, with the outputs that they should give.

Each method writes a layer and returns it as a float64 function of [rows, height, width, channels]. None of this
shares code with the reader or the graph.
"""

import numpy as np

from pyengine.model.tensors import Inputs, Outputs

ACTIVATIONS = {
    "IDENTITY": lambda x: x,
    "RELU": lambda x: np.maximum(x, 0),
    "MISH": lambda x: x * np.tanh(np.logaddexp(0, x)),
    "SILU": lambda x: x * (1 + np.tanh(x / 2)) / 2,
}
CHANNELS = 8


def random_inputs(width, height, rows=3, metadata=False):
    random = np.random.default_rng(width * 100 + height)
    spatial = (random.random((rows, 22, height, width)) < 0.3).astype(np.float32)
    globals_ = random.normal(size=(rows, 19)).astype(np.float32)
    return Inputs(spatial, globals_, random.random((rows, 192), np.float32) if metadata else None)


def assert_same_outputs(actual, expected, tolerance=3e-4):
    for head in ("policy", "value", "score", "ownership"):
        got, wanted = getattr(actual, head), getattr(expected, head)
        assert got.shape == wanted.shape, head
        np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=tolerance, err_msg=head)


def encode(parts, floats):
    return b"".join((part if isinstance(part, bytes) else floats(part)) + b"\n" for part in parts)


def chain(*layers):
    def apply(x):
        for layer in layers:
            x = layer(x)
        return x

    return apply


def pooled(x, third):
    mean = x.mean(axis=(1, 2), keepdims=True)
    side = np.sqrt(x.shape[1] * x.shape[2]) - 14
    last = x.max(axis=(1, 2), keepdims=True) if third == "max" else mean * (side**2 / 100 - 0.1)
    return np.concatenate([mean, mean * side / 10, last], axis=3)


class RandomNetwork:
    """`blocks` names methods of this class; a list within it is a bottleneck around those blocks."""

    def __init__(
        self,
        version=15,
        blocks=("ordinary", "gpool"),
        *,
        activation="RELU",
        tip="batch",
        metadata=False,
        kernel=(3, 3),
        dilation=(1, 1),
        policies=None,
    ):
        self.version, self.kind, self.kernel, self.dilation = version, activation, kernel, dilation
        self.random = np.random.default_rng(version)
        self.parts = []
        self.norms = 0
        self.write("random-net", version, 22, 19)
        if version >= 13:
            self.write(21, 22, 23, 24, 41, 0.5, 150)
        if version >= 15:
            self.write(int(metadata), *[0] * 7)
        self.write("trunk", len(blocks), CHANNELS, 6, 6, 4, 4)
        if version >= 15:
            self.write(int(tip != "batch"), *[0] * 5)
        self.first, self.globals = self.conv(22, CHANNELS, (5, 5)), self.matrix(19, CHANNELS)
        self.metadata = self.metadata_encoder() if metadata else None
        self.trunk = chain(self.stack(blocks, CHANNELS), self.norm(CHANNELS) if tip == "batch" else self.rms_tip(tip))
        self.policy = self.policy_head(policies or (4 if version == 16 else 2 if version >= 12 else 1))
        self.value = self.value_head()

    def binary(self, changes=None):
        """`changes` replaces some of `parts`, by index."""
        parts = [(changes or {}).get(at, part) for at, part in enumerate(self.parts)]
        return encode(parts, lambda array: b"@BIN@" + array.astype("<f4").tobytes())

    def text(self):
        return encode(self.parts, lambda array: " ".join(f"{number:.9g}" for number in array.ravel()).encode())

    def outputs(self, inputs):
        x = self.first(inputs.spatial.transpose(0, 2, 3, 1).astype(float)) + self.globals(inputs.globals)[:, None, None]
        if self.metadata:
            x += self.metadata(inputs.metadata)[:, None, None]
        x = self.trunk(x)
        return Outputs(self.policy(x), *self.value(x))

    def write(self, *words):
        self.parts += [str(word).encode() for word in words]

    def numbers(self, *shape, spread=0.3, low=None):
        drawn = self.random.normal(0, spread, shape) if low is None else self.random.uniform(low, 2, shape)
        self.parts.append(drawn.astype(np.float32))
        return self.parts[-1].astype(float)

    def conv(self, inputs, outputs, kernel=(1, 1), dilation=(1, 1)):
        self.write("conv", *kernel, inputs, outputs, *dilation)
        weights = self.numbers(*kernel, inputs, outputs, spread=(inputs * kernel[0] * kernel[1]) ** -0.5)

        def apply(x):
            _, height, width, _ = x.shape
            reach = [(size // 2 * step,) * 2 for size, step in zip(kernel, dilation, strict=True)]
            x = np.pad(x, [(0, 0), *reach, (0, 0)])
            return sum(
                x[:, i * dilation[0] :, j * dilation[1] :][:, :height, :width] @ weights[i, j]
                for i, j in np.ndindex(kernel)
            )

        return apply

    def wide_conv(self, inputs, outputs):
        return self.conv(inputs, outputs, self.kernel, self.dilation)

    def matrix(self, inputs, outputs, dead=0):
        self.write("matmul", inputs, outputs)
        weights = self.numbers(inputs, outputs, spread=inputs**-0.5)
        weights[:, 1 : 1 + dead] = self.parts[-1][:, 1 : 1 + dead] = 0
        return lambda x: x @ weights

    def dense(self, inputs, outputs):
        matrix = self.matrix(inputs, outputs)
        self.write("bias", outputs)
        bias = self.numbers(outputs)
        return lambda x: matrix(x) + bias

    def activation(self):
        self.write("activation", *([f"ACTIVATION_{self.kind}"] if self.version >= 11 else []))
        return ACTIVATIONS[self.kind]

    def norm(self, channels):
        self.norms += 1
        has_scale, has_bias = self.norms % 2, int(self.norms % 3 > 0)
        self.write("norm", channels, 0.01, has_scale, has_bias)
        mean, variance = self.numbers(channels), self.numbers(channels, low=0.5)
        scale = self.numbers(channels, spread=1) if has_scale else 1
        bias = self.numbers(channels) if has_bias else 0
        return chain(lambda x: (x - mean) / np.sqrt(variance + 0.01) * scale + bias, self.activation())

    def rms(self, channels):
        self.write("rms", channels, 0.01)
        scale = self.numbers(channels, low=0.5)
        return lambda x: x / np.sqrt(np.mean(x * x, axis=3, keepdims=True) + 0.01) * scale

    def rms_tip(self, over):
        self.write("tip", CHANNELS, 0.01, int(over == "board"), 0)
        scale, bias, axes = self.numbers(CHANNELS, low=0.5), self.numbers(CHANNELS), (1, 2, 3) if over == "board" else 3
        return chain(
            lambda x: x / np.sqrt(np.mean(x * x, axes, keepdims=True) + 0.01) * scale + bias, self.activation()
        )

    def metadata_encoder(self):
        self.write("metadata", 192)
        return chain(
            self.dense(192, 5), self.activation(), self.dense(5, 7), self.activation(), self.matrix(7, CHANNELS)
        )

    def stack(self, blocks, channels):
        branches = [getattr(self, b)(channels) if isinstance(b, str) else self.bottleneck(b, channels) for b in blocks]
        return chain(*(lambda x, branch=branch: x + branch(x) for branch in branches))

    def ordinary(self, channels):
        self.write("ordinary_block", "block")
        return chain(self.norm(channels), self.wide_conv(channels, 6), self.norm(6), self.wide_conv(6, channels))

    def gpool(self, channels):
        self.write("gpool_block", "block")
        pre, conv = self.norm(channels), self.wide_conv(channels, 6)
        side = chain(self.wide_conv(channels, 4), self.norm(4), lambda x: pooled(x, "max"), self.matrix(12, 6))
        return chain(pre, lambda x: conv(x) + side(x), self.norm(6), self.wide_conv(6, channels))

    def bottleneck(self, blocks, channels):
        self.write("nested_bottleneck_block", "block", len(blocks))
        narrow = chain(self.norm(channels), self.conv(channels, 6))
        return chain(narrow, self.stack(blocks, 6), self.norm(6), self.conv(6, channels))

    def ffn(self, channels):
        self.write("transformer_ffn_block", "block", channels, 40, 1)
        norm, up, gate = self.rms(channels), self.matrix(channels, 40, dead=20), self.matrix(channels, 40)
        return chain(norm, lambda x: ACTIVATIONS["SILU"](up(x)) * gate(x), self.matrix(40, channels))

    def attention(self, channels, rotary=None, heads=2, key_heads=2, size=8, value_size=8):
        self.write("transformer_attention_block", "block", heads, key_heads, size, value_size)
        self.write(int(rotary is not None), int(rotary == "learned"))
        norm, query = self.rms(channels), self.matrix(channels, heads * size)
        key, value = self.matrix(channels, key_heads * size), self.matrix(channels, key_heads * value_size)
        out = self.matrix(heads * value_size, channels)
        rates = np.zeros((key_heads, size // 2, 2))
        if rotary == "learned":
            self.write("rates", *rates.shape)
            rates = self.numbers(*rates.shape)
        elif rotary == "fixed":
            self.write("theta", 100.0)
            rates[:, : size // 4, 1] = rates[:, size // 4 :, 0] = 100.0 ** -(np.arange(0, size // 2, 2) / (size // 2))

        def attend(x):
            rows, height, width, _ = x.shape
            q, k, v = (
                f(x).reshape(rows, height * width, -1, n) for f, n in [(query, size), (key, size), (value, value_size)]
            )
            places = np.array([(column, row) for row in range(height) for column in range(width)])
            read = []
            for head in range(heads):
                shared = head * key_heads // heads
                turn = np.exp(1j * places @ rates[shared].T)
                a, b = ((pairs[..., ::2] + 1j * pairs[..., 1::2]) * turn for pairs in (q[:, :, head], k[:, :, shared]))
                weights = np.exp((a @ b.conj().transpose(0, 2, 1)).real / np.sqrt(size))
                read.append(weights / weights.sum(axis=2, keepdims=True) @ v[:, :, shared])
            return np.concatenate(read, axis=2).reshape(rows, height, width, -1)

        return chain(norm, attend, out)

    def fixed_rotary(self, channels):
        return self.attention(channels, "fixed")

    def grouped_queries(self, channels):
        return self.attention(channels, "learned", heads=6, key_heads=2, size=4, value_size=3)

    def policy_head(self, policies):
        self.write("policy", *([policies, 0, 0, 0] if self.version >= 17 else []))
        conv, side = self.conv(CHANNELS, 5), chain(self.conv(CHANNELS, 4), self.norm(4), lambda x: pooled(x, "max"))
        bias, moves = self.matrix(12, 5), chain(self.norm(5), self.conv(5, policies))
        if self.version >= 15:
            passing = chain(self.dense(12, 5), self.activation(), self.matrix(5, policies))
        else:
            passing = self.matrix(12, policies)

        def apply(x):
            logits = [part.reshape(len(x), -1, policies) for part in (moves(conv(x) + bias(side(x))), passing(side(x)))]
            return np.concatenate(logits, axis=1).transpose(0, 2, 1)[:, :2]

        return apply

    def value_head(self):
        self.write("value", *([0, 0, 0] if self.version >= 17 else []))
        board = chain(self.conv(CHANNELS, 4), self.norm(4))
        hidden = chain(board, lambda x: pooled(x, "mean"), self.dense(12, 7), self.activation())
        heads = [chain(hidden, self.dense(7, 3)), chain(hidden, self.dense(7, 6 if self.version >= 9 else 4))]
        heads.append(chain(board, self.conv(4, 1)))
        return lambda x: [head(x).reshape(len(x), -1) for head in heads]
