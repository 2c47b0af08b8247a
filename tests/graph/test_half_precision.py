from dataclasses import astuple, replace

import numpy as np
import onnx
import pytest

from pyengine.graph import FORMS, GraphOptions, build_graph
from pyengine.inference.devices import known_answer
from pyengine.model.reader import read_network
from tests.graph.half import half_nodes, rounding_session
from tests.graph.running import NETWORKS, loaded, run
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

HALF = GraphOptions("plain", "fp16", scale8=True)
TRANSFORMER = "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz"


def is_finite(heads):
    return all(np.isfinite(head).all() for head in heads)


def in_half(network, batch, options):
    height, width = batch.spatial.shape[2:]
    graph = build_graph(network, width, height, options)
    return astuple(run(graph, batch, rounding_session(graph)))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["MISH", "mixed", "grouped_queries", "board tip on a transformer"])
def test_runs_as_it_is_built(name, form):
    net = RandomNetwork(**NETWORKS[name])
    batch = random_inputs(6, 5, metadata=net.metadata)
    for masked in False, True:
        options = replace(HALF, form=form, masked=masked, transformer_nhwc=form == "tuned")
        graph = build_graph(read_network(net.binary(), name), 6 + masked, 5, options)
        assert_same_outputs(run(graph, batch), net.outputs(batch), 0.05)


def test_sensitive_parts_stay_in_fp32():
    network = read_network(RandomNetwork(blocks=["gpool", "attention", "ffn"], tip="board").binary(), "net")
    graph = build_graph(network, 9, 9, replace(HALF, masked=True))
    model = loaded(graph)
    onnx.checker.check_model(model, full_check=True)
    half, nodes = half_nodes(model), list(model.graph.node)
    assert {port.type.tensor_type.elem_type for port in (*model.graph.input, *model.graph.output)} == {1}
    in_fp16 = {node.op_type for node in nodes if node.output[0] in half}
    assert in_fp16 >= {"Conv", "MatMul", "Softmax"}
    assert not in_fp16 & {"ReduceMean", "Sqrt", "Div"}
    assert not [node for node in nodes if node.output[0] in half and node.input[:1] * 2 == node.input]  # no square
    tip = max(index for index, node in enumerate(nodes) if node.output[0] in half)
    assert sum(node.op_type == "Conv" for node in nodes[tip:]) == 5  # those of the heads
    assert graph.weights.size < build_graph(network, 9, 9, replace(HALF, precision="fp32")).weights.size


@pytest.mark.parametrize("form", FORMS)
def test_scale8_keeps_large_activations_finite(form):
    """This also shows that `rounding_session` really overflows."""
    network = read_network(RandomNetwork(blocks=["ordinary"]).binary(), "net")
    batch = random_inputs(5, 5)
    batch.globals[:] *= 70_000 / np.abs(batch.globals @ network.trunk.globals.weights).max()
    assert not is_finite(in_half(network, batch, replace(HALF, form=form, scale8=False)))
    assert is_finite(in_half(network, batch, replace(HALF, form=form)))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("name", "size"),
    [
        *[(name, size) for name in ("b6c96", TRANSFORMER) for size in (19, 39)],
        ("b6c96", 50),
        *[pytest.param(name, 50, marks=pytest.mark.slow) for name in (TRANSFORMER, "b10c384")],
        *[pytest.param(name, size, marks=pytest.mark.slow) for name in ("b10c128", "b28c512") for size in (19, 39, 50)],
    ],
)
def test_real_networks_stay_finite_and_near_fp32(net_path, name, size, form):
    network = read_network(net_path(name).read_bytes(), name)
    graph = build_graph(network, size, size, "plain")
    batch = known_answer.question(network.header, graph, 1)
    half, full = in_half(network, batch, replace(HALF, form=form)), astuple(run(graph, batch))
    assert is_finite(half)
    assert not np.allclose(half[0], full[0], rtol=0, atol=1e-3)  # so it did round
    for head, known in zip(half, full, strict=True):
        assert known_answer.agrees(head, known, "fp16")
        assert not known_answer.agrees(head / 8, known, "fp16")
