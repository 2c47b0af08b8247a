import numpy as np
import onnx
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.onnx_format.writer import ModelWriter

INT64 = st.integers(-(2**63), 2**63 - 1)


@settings(derandomize=True, deadline=None)
@given(INT64, st.floats(width=32, allow_nan=False), st.text(), st.lists(INT64))
def test_onnx_reads_back_attributes(integer, real, text, integers):
    model = ModelWriter()
    model.node("com.microsoft.Anything", "a", "b", integer=integer, real=real, text=text, integers=integers)
    (node,) = onnx.load_from_string(model.encode("graph")).graph.node
    assert (node.domain, node.op_type, node.input) == ("com.microsoft", "Anything", ["a", "b"])
    assert [onnx.helper.get_attribute_value(a) for a in node.attribute] == [integer, real, text.encode(), integers]


def test_onnx_reads_back_constants(tmp_path):
    arrays = [np.float32(2.5), np.arange(17.0), np.arange(60.0).reshape(3, 4, 5).T]
    model = ModelWriter()
    for array in arrays:
        model.floats(array)
    model.integers([-1, 2**40])
    model.indices([[7, 8]])
    (tmp_path / "model.onnx").write_bytes(model.encode("graph"))
    model.weights.joined().tofile(tmp_path / model.weights.location)
    read = [onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(tmp_path / "model.onnx").graph.initializer]
    assert [array.tolist() for array in read] == [*(array.tolist() for array in arrays), [-1, 2**40], [[7, 8]]]
    assert [array.dtype for array in read] == ["float32"] * 3 + ["int64", "int32"]


def test_weights_are_sized_at_once_and_made_one_by_one():
    made = []
    model = ModelWriter()
    for value in (1, 2):
        model.deferred((5,), lambda value=value: made.append(value) or np.full(5, value))
    model.encode("graph")
    assert (model.weights.size, made) == (64 + 20, [])
    offset, data = next(iter(model.weights))
    assert (offset, data.view(np.float32).tolist(), made) == (0, [1] * 5, [1])
