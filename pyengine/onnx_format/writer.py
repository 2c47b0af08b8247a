"""Writes an ONNX model, node by node. The field numbers are those of onnx.proto."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from pyengine.onnx_format.protobuf import field, repeated
from pyengine.onnx_format.weights import Weights, stored

Value = str  # a tensor's name
Attribute = int | float | str | Sequence[int]

FLOAT, FLOAT16, UINT8, INT8, _INT32, INT64 = 1, 10, 2, 3, 6, 7
DTYPES = {FLOAT: "<f4", FLOAT16: "<f2", UINT8: "u1", INT8: "i1", _INT32: "<i4", INT64: "<i8"}
_IR_VERSION = 9
_OPSETS = {"": 20, "com.microsoft": 1}
_LARGEST_INLINE = 16  # numbers; optimisers read such constants


class ModelWriter:
    """Builds an ONNX model, a node at a time.

    The weights go in `weights`, unless the model is to be `self_contained`.
    """

    def __init__(self, *, self_contained: bool = False) -> None:
        self.weights = Weights()
        self._self_contained = self_contained
        self._precision = FLOAT
        self._precisions: dict[Value, int] = {}  # of all values but integers
        self._casts: dict[Value, Value] = {}
        self._nodes: list[bytes] = []
        self._tensors: list[bytes] = []
        self._inputs: list[bytes] = []
        self._outputs: list[bytes] = []
        self._domains = {""}
        self._inline: dict[bytes, Value] = {}

    @contextmanager
    def computing_in(self, precision: int) -> Iterator[None]:
        """Nodes and constants made meanwhile are `FLOAT` or `FLOAT16`. A value is cast where it crosses over."""
        before, self._precision = self._precision, precision
        try:
            yield
        finally:
            self._precision = before

    def input(self, name: str, shape: Sequence[int | str]) -> Value:
        """A float32 input. A string in its shape is a free dimension."""
        self._inputs.append(value_info(name, shape))
        self._precisions[name] = FLOAT
        return name

    def output(self, name: str, value: Value, shape: Sequence[int | str]) -> None:
        """Make a value an output of the model."""
        self._nodes.append(encode_node("Identity", [self._converted(value)], name))
        self._outputs.append(value_info(name, shape))

    def node(self, operator: str, *inputs: Value, **attributes: Attribute) -> Value:
        """Apply an operator with one result. One of another domain is written in full, as "com.microsoft.Gelu"."""
        return self._add_node(operator, [self._converted(value) for value in inputs], attributes)

    def further_result(self, place: int) -> Value:
        """The last operator's result in this place, counted from 0. Those between are left out."""
        name = f"result_{len(self._nodes)}"
        self._nodes[-1] += repeated(2, [""] * (place - 1) + [name])
        self._precisions[name] = self._precision
        return name

    def floats(self, values: ArrayLike) -> Value:
        """A constant in the working precision."""
        array = np.asarray(values)
        if array.size <= _LARGEST_INLINE:
            return self._inline_tensor(array, self._precision)
        return self.deferred(array.shape, lambda: array)

    def shared_floats(self, values: ArrayLike) -> Value:
        """A small constant that many nodes use. It is kept in the model itself, once."""
        return self._inline_tensor(values, self._precision)

    def deferred(self, shape: Sequence[int], make: Callable[[], ArrayLike], kind: int | None = None) -> Value:
        """A constant in the external data, computed when that is read. Without a `kind`, in the working precision."""
        kind = kind or self._precision
        if self._self_contained or not shape:
            return self._inline_tensor(np.reshape(make(), shape), kind)
        return self._tensor(external_tensor(self.weights, shape, kind, make), kind)

    def integers(self, values: ArrayLike) -> Value:
        """An int64 constant: a shape, or axes."""
        return self._inline_tensor(values, INT64)

    def indices(self, values: ArrayLike) -> Value:
        """An int32 constant, which is what a GPU indexes with."""
        return self._inline_tensor(values, _INT32)

    def encode(self, name: str, metadata: Mapping[str, str] | None = None) -> bytes:
        """The finished model's bytes."""
        graph = repeated(1, self._nodes) + field(2, name) + repeated(5, self._tensors)
        graph += repeated(11, self._inputs) + repeated(12, self._outputs)
        opsets = (field(1, domain) + field(2, _OPSETS[domain]) for domain in sorted(self._domains))
        rest = repeated(8, opsets) + _entries(14, metadata or {})
        return b"".join([field(1, _IR_VERSION), field(2, "pyengine"), field(7, graph), rest])

    def _add_node(self, operator: str, inputs: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        domain, _, kind = operator.rpartition(".")
        self._domains.add(domain)
        name = f"{kind}_{len(self._nodes)}"
        self._nodes.append(encode_node(kind, inputs, name, **attributes) + field(7, domain))
        self._precisions[name] = self._precision
        return name

    def _converted(self, value: Value) -> Value:
        if self._precisions.get(value, self._precision) == self._precision:
            return value
        if value not in self._casts:
            self._casts[value] = self._add_node("Cast", [value], {"to": self._precision})
        return self._casts[value]

    def _inline_tensor(self, values: ArrayLike, kind: int) -> Value:
        body = inline_tensor(values, kind)
        if self._self_contained and np.size(values) > _LARGEST_INLINE:  # not worth a second copy to find its twin
            return self._tensor(body, kind)
        if body not in self._inline:
            self._inline[body] = self._tensor(body, kind)
        return self._inline[body]

    def _tensor(self, body: bytes, kind: int) -> Value:
        name = f"constant_{len(self._tensors)}"
        self._tensors.append(body + field(8, name))
        if kind in (FLOAT, FLOAT16):
            self._precisions[name] = kind
        return name


def encode_node(kind: str, inputs: Iterable[Value], result: Value, **attributes: Attribute) -> bytes:
    """Encode an operator with one result."""
    described = repeated(5, (_attribute(key, value) for key, value in attributes.items()))
    return repeated(1, inputs) + field(2, result) + field(3, result) + field(4, kind) + described


def inline_tensor(values: ArrayLike, kind: int) -> bytes:
    """Encode a tensor with its values, all but its name."""
    array = stored(values, DTYPES[kind])
    return repeated(1, array.shape) + field(2, kind) + field(9, array.tobytes())


def external_tensor(weights: Weights, shape: Sequence[int], kind: int, make: Callable[[], ArrayLike]) -> bytes:
    """Encode a tensor whose values are added to `weights`, all but its name."""
    offset = weights.add(shape, make, DTYPES[kind])
    place = {"location": Weights.location, "offset": str(offset), "length": str(weights.size - offset)}
    return repeated(1, shape) + field(2, kind) + _entries(13, place) + field(14, 1)


def value_info(name: str, shape: Sequence[int | str]) -> bytes:
    """Encode the name, type and shape of a graph's input or output."""
    dimensions = repeated(1, (field(2 if isinstance(size, str) else 1, size) for size in shape))
    return field(1, name) + field(2, field(1, field(1, FLOAT) + field(2, dimensions)))


def _entries(number: int, entries: Mapping[str, str]) -> bytes:
    return repeated(number, (field(1, key) + field(2, value) for key, value in entries.items()))


def _attribute(name: str, value: Attribute) -> bytes:
    if isinstance(value, float):
        body, kind = field(2, value), 1
    elif isinstance(value, int):
        body, kind = field(3, value), 2
    elif isinstance(value, str):
        body, kind = field(4, value), 3
    else:
        body, kind = repeated(8, value), 7
    return field(1, name) + body + field(20, kind)
