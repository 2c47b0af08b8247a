import itertools

import numpy as np
import onnx
import pytest

from pyengine.graph import FORMS, GraphOptions, build_graph
from pyengine.model.reader import read_network
from tests.graph.running import NETWORKS, loaded, run
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

CONVNETS = ["version 8", "version 16", "MISH", "IDENTITY", "nested", "dilated"]
UNSCALABLE = ["SILU", "point tip on a convnet", "board tip on a convnet"]
TRANSFORMERS = ["attention", "fixed_rotary", "grouped_queries", "mixed", "board tip on a transformer"]


def network(name):
    net = RandomNetwork(**NETWORKS[name])
    return net, read_network(net.binary(), name)


@pytest.mark.parametrize("name", CONVNETS + UNSCALABLE + TRANSFORMERS)
def test_options_do_not_change_the_answers(name):
    net, read = network(name)
    choices = itertools.product(FORMS, ["fp32"], *[(False, True)] * 3)
    for options in {GraphOptions(*choice).fitted_to(read) for choice in choices}:
        graph = build_graph(read, 9, 6, options)
        for size in [(9, 6), (4, 6), (7, 3), (2, 2)] if options.masked else [(9, 6)]:
            batch = random_inputs(*size, metadata=net.metadata)
            assert_same_outputs(run(graph, batch), net.outputs(batch))


@pytest.mark.parametrize("name", TRANSFORMERS)
def test_a_transformer_tuned_for_a_gpu_gives_the_same_answers(name):
    net, read = network(name)
    batch = random_inputs(9, 6, metadata=net.metadata)
    assert_same_outputs(run(build_graph(read, 9, 6, GraphOptions(runs_on="gpu")), batch), net.outputs(batch))


@pytest.mark.parametrize("name", CONVNETS + UNSCALABLE + TRANSFORMERS)
def test_only_plain_convnets_get_scale8(name):
    assert build_graph(network(name)[1], 5, 5, GraphOptions(scale8=True)).options.scale8 == (name in CONVNETS)


def test_scaled_mish_keeps_the_spelling_that_openvino_fuses():
    graph = loaded(build_graph(network("MISH")[1], 5, 5, GraphOptions("plain", scale8=True))).graph
    constants = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    maker = {node.output[0]: node for node in graph.node}
    user = {name: node for node in graph.node for name in node.input}
    softpluses = [node for node in graph.node if node.op_type == "Softplus"]
    assert softpluses
    for softplus in softpluses:
        tanh = user[softplus.output[0]]
        mish = user[tanh.output[0]]
        before, after = maker[softplus.input[0]], user[mish.output[0]]
        assert [node.op_type for node in (before, tanh, mish, after)] == ["Mul", "Tanh", "Mul", "Mul"]
        assert mish.input == [softplus.input[0], tanh.output[0]]
        assert (constants[before.input[1]], constants[after.input[1]]) == (8, 1 / 8)


@pytest.mark.parametrize("form", FORMS)
def test_channels_first_transformer_projects_with_convolutions(form):
    read = network("attention")[1]
    first, last = (build_graph(read, 5, 5, GraphOptions(form, transformer_nhwc=nhwc)) for nhwc in (False, True))
    convolutions = [sum(node.op_type == "Conv" for node in loaded(each).graph.node) for each in (first, last)]
    assert (first.form, last.form) == ("plain", form)
    assert convolutions[0] >= convolutions[1] + 7  # four matrices of attention, three of the feed-forward block


def test_masked_graph_declares_its_inputs_in_order_and_serves_what_fits():
    graph = build_graph(network("MISH")[1], 9, 6, GraphOptions(masked=True))
    names = [value.name for value in loaded(graph).graph.input]
    assert names == list(graph.inputs) == ["InputSpatial", "InputGlobal", "InputMeta", "InputMask"]
    assert [graph.serves(*size) for size in [(9, 6), (2, 2), (6, 9), (10, 6)]] == [True, True, False, False]
    mask = graph.feeds(random_inputs(3, 2, metadata=True))["InputMask"]
    assert np.array_equal(mask[0, 0], np.pad(np.ones((2, 3)), [(0, 4), (0, 6)]))


def test_unknown_precision_is_refused():
    with pytest.raises(ValueError, match="'int4'; choose from fp32, fp16, int8"):
        GraphOptions(precision="int4")
