"""Reads the outside of an ONNX model from any tool, and gives it other inputs and outputs. Nodes stay as they are."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyengine.onnx_format.protobuf import (
    SIZED,
    VARINT,
    Malformed,
    Message,
    Truncated,
    field,
    read_fields,
    read_key,
    repeated,
)
from pyengine.onnx_format.weights import Weights
from pyengine.onnx_format.writer import DTYPES, FLOAT, FLOAT16, external_tensor, value_info

# The fields of onnx.proto's ModelProto, GraphProto and TensorProto.
_IR_VERSION, _GRAPH, _METADATA = 1, 7, 14
_NODES, _CONSTANTS, _INPUTS, _OUTPUTS = 1, 5, 11, 12
_SHAPE, _KIND, _FLOAT_DATA, _NAME, _RAW_DATA, _LOCATION = 1, 2, 4, 8, 9, 14

_MODEL_FIELDS = {1: VARINT, 5: VARINT} | dict.fromkeys((2, 3, 4, 6, 7, 8, 14, 20, 25, 26), SIZED)
_CONSTANTS_APART = 4  # the IR version from which constants need not be listed as inputs
_LARGEST_INLINE = 1024  # bytes

Array = NDArray[np.float32]


class Port(NamedTuple):
    """An input or an output of a graph."""

    is_float32: bool
    shape: tuple[int | None, ...]  # None where a dimension is free


def looks_like_onnx(start: bytes) -> bool:
    """Whether a file's first few hundred bytes could be ONNX.

    Fields may come in any order, so there is no signature.
    """
    data, at = memoryview(start), 0
    try:
        while True:
            number, wire_type, _ = read_key(data, at)
            if _MODEL_FIELDS.get(number) != wire_type:
                return False
            at += len(next(read_fields(data[at:])).encoded)
    except Truncated:
        return bool(re.search(rb"[\x00-\x08\x0e-\x1f]", start))  # some text happens to parse
    except Malformed:
        return False


class OnnxModel:
    """An ONNX model's metadata, inputs and outputs. Making one raises `Malformed` for bytes that are no model."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._model = Message(data)
        self._graph = self._model.message(_GRAPH)
        if not self._graph.values(_NODES):
            raise Malformed("it has no graph")
        self._constants = self._graph.messages(_CONSTANTS)
        self.metadata = [(entry.text(1), entry.text(2)) for entry in self._model.messages(_METADATA)]
        constants = {constant.text(_NAME) for constant in self._constants}
        self.inputs = {name: port for name, port in self._ports(_INPUTS).items() if name not in constants}
        self.outputs = self._ports(_OUTPUTS)

    @property
    def needs_other_files(self) -> bool:
        return any(constant.integer(_LOCATION) for constant in self._constants)

    def rewired(
        self,
        inputs: Mapping[str, Sequence[int | str]],
        outputs: Mapping[str, Sequence[int | str]],
        nodes: Sequence[bytes],
        constants: Mapping[str, bytes],
        clean: Callable[[Array], Array],
    ) -> tuple[bytes, Weights]:
        """The model with further nodes and constants, and its large float32 weights passed through `clean`.

        The weights move to external data, which hosts copy out piece by piece.
        """
        weights = Weights()
        tensors = [_moved_out(constant, weights, clean) for constant in self._constants]
        tensors += [body + field(_NAME, name) for name, body in constants.items()]
        graph = self._graph.without(_CONSTANTS, _INPUTS, _OUTPUTS) + repeated(_NODES, nodes)
        graph += repeated(_CONSTANTS, tensors)
        for number, ports in (_INPUTS, inputs), (_OUTPUTS, outputs):
            graph += repeated(number, (value_info(name, shape) for name, shape in ports.items()))
        version = field(_IR_VERSION, max(self._model.integer(_IR_VERSION), _CONSTANTS_APART))
        return version + self._model.without(_IR_VERSION, _GRAPH) + field(_GRAPH, graph), weights

    def _ports(self, number: int) -> dict[str, Port]:
        ports = {}
        for info in self._graph.messages(number):
            tensor = info.message(2).message(1)
            sizes = (dimension.integer(1) for dimension in tensor.message(2).messages(1))
            ports[info.text(1)] = Port(tensor.integer(1) == FLOAT, tuple(size if size > 0 else None for size in sizes))
        return ports


def _moved_out(tensor: Message, weights: Weights, clean: Callable[[Array], Array]) -> bytes:
    kind, shape = tensor.integer(_KIND), tensor.integers(_SHAPE)
    parts = tensor.values(_RAW_DATA) or tensor.values(_FLOAT_DATA)
    if kind not in (FLOAT, FLOAT16) or len(parts) != 1 or len(parts[0]) <= _LARGEST_INLINE:
        return tensor.without()
    if min(shape, default=0) < 1 or math.prod(shape) * np.dtype(DTYPES[kind]).itemsize != len(parts[0]):
        raise Malformed(f"the size of {tensor.text(_NAME)[:80]!r} does not match its shape")
    values = np.frombuffer(parts[0], DTYPES[kind])
    moved = external_tensor(weights, shape, kind, lambda: clean(values) if kind == FLOAT else values)
    return moved + field(_NAME, tensor.text(_NAME))
