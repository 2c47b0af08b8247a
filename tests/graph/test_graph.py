import asyncio
from contextlib import closing

import numpy as np
import onnx
import onnxruntime
import pytest

from pyengine.config import Config
from pyengine.graph import FORMS, build_graph
from pyengine.inference.native import NativeBackend
from pyengine.model.reader import read_network
from tests.graph.running import NETWORKS
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs


def evaluate(network, form, *batches):
    async def run():
        with closing(NativeBackend(network, Config({"onnxGraphForm": form, "onnxNumThreads": 1}))) as backend:
            return [await backend.devices[0].submit(batch) for batch in batches]

    return asyncio.run(run())


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", NETWORKS)
def test_graph_computes_the_network(name, form):
    net = RandomNetwork(**NETWORKS[name])
    batch = random_inputs(9, 5, metadata=net.metadata)
    assert_same_outputs(*evaluate(read_network(net.binary(), name), form, batch), net.outputs(batch))


@pytest.mark.parametrize("form", FORMS)
def test_every_width_and_height(form):
    net = RandomNetwork(activation="MISH")
    sizes = [(2, 2), (50, 50), *((width, 52 - width) for width in range(2, 51))]
    batches = [random_inputs(width, height, rows=1 + width % 3) for width, height in sizes]
    for batch, outputs in zip(batches, evaluate(read_network(net.binary(), "net"), form, *batches), strict=True):
        assert_same_outputs(outputs, net.outputs(batch))


def test_tuned_mish_holds_far_from_zero():
    net = RandomNetwork(activation="MISH")
    batch = random_inputs(4, 4)
    batch.globals[:] *= 200
    assert_same_outputs(*evaluate(read_network(net.binary(), "net"), "tuned", batch), net.outputs(batch), 3e-3)


@pytest.mark.parametrize(
    "name",
    [
        "b6c96",
        "b10c128",
        "b7c96h3tfrs-test5-cnorm.bin.gz",
        "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz",
        "b7c96-random-metadata.bin.gz",
        pytest.param("b10c384", marks=pytest.mark.slow),
        pytest.param("b28c512", marks=pytest.mark.slow),
    ],
)
def test_tuned_agrees_with_plain_on_real_weights(name, net_path):
    network = read_network(net_path(name).read_bytes(), name)
    sizes = [(2, 2), (3, 17), (18, 12), (19, 19), (25, 23)]
    batches = [random_inputs(*size, rows=2, metadata=network.header.takes_metadata) for size in sizes]
    # Random planes drive b28c512's logits past 800, where the inputs' last bit alone moves an output by 1e-3.
    tolerance = 1e-2 if name == "b28c512" else 2e-3
    for tuned, plain in zip(evaluate(network, "tuned", *batches), evaluate(network, "plain", *batches), strict=True):
        assert_same_outputs(tuned, plain, tolerance)


@pytest.fixture
def runtime_operators():
    """onnxruntime keeps one operator of its own in ONNX's domain, where the checker must be told of it."""
    name = "SimplifiedLayerNormalization"
    schema, parameter = onnx.defs.OpSchema, onnx.defs.OpSchema.FormalParameter
    inputs = [parameter("x", "tensor(float)"), parameter("scale", "tensor(float)")]
    epsilon = schema.Attribute("epsilon", schema.AttrType.FLOAT)
    onnx.defs.register_schema(schema(name, "", 1, inputs=inputs, outputs=inputs[:1], attributes=[epsilon]))
    yield
    onnx.defs.deregister_schema(name, 1, "")


def saved(name, form, folder):
    graph = build_graph(read_network(RandomNetwork(**NETWORKS[name]).binary(), name), 9, 5, form)
    graph.weights.joined().tofile(folder / graph.weights.location)
    (folder / "model.onnx").write_bytes(graph.model)
    return folder / "model.onnx"


@pytest.mark.parametrize("name", ["version 8", "MISH", "dilated", "mixed"])
def test_plain_form_is_standard_onnx(name, tmp_path):
    model = onnx.load(saved(name, "plain", tmp_path))
    onnx.checker.check_model(model, full_check=True)
    assert [opset.domain for opset in model.opset_import] == [""]
    assert [value.name for value in model.graph.input][:2] == ["InputSpatial", "InputGlobal"]


@pytest.mark.usefixtures("runtime_operators")
@pytest.mark.parametrize("name", ["version 8", "MISH", "mixed"])
def test_tuned_form_is_valid_onnx_with_no_conv(name, tmp_path):
    model = onnx.load(saved(name, "tuned", tmp_path))
    onnx.checker.check_model(model, full_check=name != "mixed")  # onnx knows no shapes for the fused operators
    assert not {"Conv", "Softmax"} & {node.op_type for node in model.graph.node}


def test_batch_size_can_be_fixed(tmp_path):
    """As WebGPU's graph capture needs."""
    options = onnxruntime.SessionOptions()
    options.add_free_dimension_override_by_name("batch", 4)
    assert onnxruntime.InferenceSession(saved("mixed", "tuned", tmp_path), options).get_outputs()[0].shape[0] == 4


def test_dead_hidden_units_are_left_out():
    graph = build_graph(read_network(RandomNetwork(blocks=["ffn"]).binary(), "net"), 3, 3, "tuned")
    shapes = [tuple(tensor.dims) for tensor in onnx.load_from_string(graph.model).graph.initializer]
    assert shapes.count((8, 32)) == 2  # 20 of 40 are alive, and 32 is the next multiple of 16
    assert not np.isin(40, np.concatenate(shapes))


def test_unknown_form_is_refused():
    with pytest.raises(ValueError, match="'fast'; choose from tuned, plain"):
        build_graph(read_network(RandomNetwork().binary(), "net"), 9, 9, "fast")
