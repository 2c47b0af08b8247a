"""Writes an ONNX model, node by node. The field numbers are those of onnx.proto."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pyengine.onnx_format.protobuf import field
from pyengine.onnx_format.weights import Weights

Value = str  # a tensor's name
Attribute = int | float | str | Sequence[int]

_IR_VERSION = 10
_OPSETS = {"": 21, "com.microsoft": 1}
_FLOAT, _INT32, _INT64 = 1, 6, 7
_LARGEST_INLINE = 16  # numbers; optimisers read such constants


class ModelWriter:
    def __init__(self) -> None:
        self.weights = Weights()
        self._nodes: list[bytes] = []
        self._tensors: list[bytes] = []
        self._inputs: list[bytes] = []
        self._outputs: list[bytes] = []
        self._domains = {""}
        self._inline: dict[bytes, Value] = {}

    def input(self, name: str, shape: Sequence[int | str]) -> Value:
        """A float32 input. A string in its shape is a free dimension."""
        self._inputs.append(_value_info(name, shape))
        return name

    def output(self, name: str, value: Value, shape: Sequence[int | str]) -> None:
        self._nodes.append(field(1, value) + field(2, name) + field(3, name) + field(4, "Identity"))
        self._outputs.append(_value_info(name, shape))

    def node(self, operator: str, *inputs: Value, **attributes: Attribute) -> Value:
        """Apply an operator with one result. One of another domain is written in full, as "com.microsoft.Gelu"."""
        domain, _, kind = operator.rpartition(".")
        self._domains.add(domain)
        name = f"{kind}_{len(self._nodes)}"
        described = _repeated(5, (_attribute(key, value) for key, value in attributes.items()))
        self._nodes.append(
            _repeated(1, inputs) + field(2, name) + field(3, name) + field(4, kind) + described + field(7, domain)
        )
        return name

    def floats(self, values: ArrayLike) -> Value:
        array = np.asarray(values, "<f4")
        if array.size <= _LARGEST_INLINE:
            return self._inline_tensor(array.shape, _FLOAT, array.tobytes())
        return self.deferred(array.shape, lambda: array)

    def deferred(self, shape: Sequence[int], make: Callable[[], ArrayLike]) -> Value:
        """A float32 constant in the external data, computed when that is read."""
        place = {"location": Weights.location, "offset": self.weights.add(shape, make), "length": 4 * math.prod(shape)}
        entries = (field(1, key) + field(2, str(value)) for key, value in place.items())
        return self._tensor(_repeated(1, shape) + field(2, _FLOAT) + _repeated(13, entries) + field(14, 1))

    def integers(self, values: ArrayLike) -> Value:
        """An int64 constant: a shape, or axes."""
        array = np.asarray(values, "<i8")
        return self._inline_tensor(array.shape, _INT64, array.tobytes())

    def indices(self, values: ArrayLike) -> Value:
        """An int32 constant, which is what a GPU indexes with."""
        array = np.asarray(values, "<i4")
        return self._inline_tensor(array.shape, _INT32, array.tobytes())

    def encode(self, name: str) -> bytes:
        graph = _repeated(1, self._nodes) + field(2, name) + _repeated(5, self._tensors)
        graph += _repeated(11, self._inputs) + _repeated(12, self._outputs)
        opsets = (field(1, domain) + field(2, _OPSETS[domain]) for domain in sorted(self._domains))
        return field(1, _IR_VERSION) + field(2, "pyengine") + field(7, graph) + _repeated(8, opsets)

    def _inline_tensor(self, shape: Sequence[int], kind: int, data: bytes) -> Value:
        body = _repeated(1, shape) + field(2, kind) + field(9, data)
        if body not in self._inline:
            self._inline[body] = self._tensor(body)
        return self._inline[body]

    def _tensor(self, body: bytes) -> Value:
        name = f"constant_{len(self._tensors)}"
        self._tensors.append(body + field(8, name))
        return name


def _repeated(number: int, values: Iterable[int | str | bytes]) -> bytes:
    return b"".join(field(number, value) for value in values)


def _attribute(name: str, value: Attribute) -> bytes:
    if isinstance(value, float):
        body, kind = field(2, value), 1
    elif isinstance(value, int):
        body, kind = field(3, value), 2
    elif isinstance(value, str):
        body, kind = field(4, value), 3
    else:
        body, kind = _repeated(8, value), 7
    return field(1, name) + body + field(20, kind)


def _value_info(name: str, shape: Sequence[int | str]) -> bytes:
    dimensions = _repeated(1, (field(2 if isinstance(size, str) else 1, size) for size in shape))
    return field(1, name) + field(2, field(1, field(1, _FLOAT) + field(2, dimensions)))
