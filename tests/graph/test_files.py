import gzip
import io
import random
import re

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.graph import BoardSizeError, GraphOptions, OnnxFile, build_graph, read_model
from pyengine.graph.files.writing import export
from pyengine.model.description import Network
from pyengine.model.reader import NetError, read_network
from pyengine.onnx_format.protobuf import Message, field
from tests.graph.running import NETWORKS, run, session
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

USUAL = GraphOptions(scale8=True, masked=True)
NET = RandomNetwork(activation="MISH", metadata=True)
FILE = export(read_network(NET.binary(), "net"), 7, 5, USUAL)


def metadata_of(model):
    return {entry.key: entry.value for entry in model.metadata_props}


def changed(change):
    model = onnx.load_from_string(FILE)
    change(model)
    return model.SerializeToString()


def with_keys(**keys):
    """None removes a key. Two underscores stand for a dot."""

    def change(model):
        entries = metadata_of(model) | {"katago." + key.replace("__", "."): value for key, value in keys.items()}
        onnx.helper.set_model_props(model, {key: value for key, value in entries.items() if value is not None})

    return changed(change)


def dimension(port, axis):
    return port.type.tensor_type.shape.dim[axis]


@pytest.mark.parametrize("options", [USUAL, GraphOptions(transformer_nhwc=False)], ids=["usual", "exact"])
@pytest.mark.parametrize("name", ["version 8", "version 12", "version 16", "MISH", "mixed", "board tip on a convnet"])
def test_file_is_standard_onnx_and_loads_again(name, options):
    net = RandomNetwork(**NETWORKS[name])
    network = read_network(net.binary(), name)
    data = export(network, 7, 5, options)
    model = onnx.load_from_string(data)
    onnx.checker.check_model(model, full_check=True)
    assert [(opset.domain, opset.version) for opset in model.opset_import] == [("", 20)]
    assert {node.domain for node in model.graph.node} == {""}

    file = read_model(data, "net.onnx")
    assert file.header == network.header
    for size in [(7, 5), (3, 4)] if options.masked else [(7, 5)]:
        batch = random_inputs(*size, metadata=net.metadata)
        assert_same_outputs(run(build_graph(file, *size, "tuned"), batch), net.outputs(batch))


def test_file_follows_katagos_contract_without_our_reader():
    model = onnx.load_from_string(FILE)
    opened, batch = session(model), random_inputs(7, 5, metadata=True)
    assert [(port.name, port.shape[1:]) for port in opened.get_inputs() + opened.get_outputs()] == [
        ("InputSpatial", [22, 5, 7]),
        ("InputGlobal", [19, 1, 1]),
        ("InputMeta", [192, 1, 1]),
        ("InputMask", [1, 5, 7]),
        ("OutputPolicyPass", [2, 1, 1]),
        ("OutputPolicy", [2, 5, 7]),
        ("OutputValue", [3, 1, 1]),
        ("OutputScoreValue", [6, 1, 1]),
        ("OutputOwnership", [1, 5, 7]),
    ]
    stated = """
        metadataVersion=1 name=random-net modelVersion=15 numInputChannels=22 numInputGlobalChannels=19
        numInputMetaChannels=192 numPolicyChannels=2 numValueChannels=3 numScoreValueChannels=6 numOwnershipChannels=1
        metaEncoderVersion=1 preferPassAliveUnderSuicideRules=false preferExcludeTerritoryAdjacentToAtari=false
        postProcess.tdScoreMultiplier=21 postProcess.scoreMeanMultiplier=22 postProcess.scoreStdevMultiplier=23
        postProcess.leadMultiplier=24 postProcess.varianceTimeMultiplier=41
        postProcess.shorttermValueErrorMultiplier=0.5 postProcess.shorttermScoreErrorMultiplier=150
        postProcess.outputScaleMultiplier=8 build.nnXLen=7 build.nnYLen=5 build.requireExactNNLen=false
        build.scale8Applied=true build.transformerNHWC=false
    """
    assert {f"{key}={value}" for key, value in metadata_of(model).items() if ".info." not in key} == {
        "katago." + entry for entry in stated.split()
    }
    arrays = batch.spatial, batch.globals[..., None, None], batch.metadata[..., None, None], np.ones((3, 1, 5, 7), "f")
    feeds = {port.name: array for port, array in zip(opened.get_inputs(), arrays, strict=True)}
    passing, moves, value, score, ownership = (8 * output for output in opened.run(None, feeds))
    policy = np.concatenate([moves.reshape(3, 2, -1), passing[..., 0]], axis=2)
    expected = NET.outputs(batch)
    actual = type(expected)(policy, value[..., 0, 0], score[..., 0, 0], ownership.reshape(3, -1))
    assert_same_outputs(actual, expected)


def as_float_data(model):
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            tensor.float_data.extend(onnx.numpy_helper.to_array(tensor).ravel())
            tensor.ClearField("raw_data")


def as_constant_nodes(model):
    nodes = [onnx.helper.make_node("Constant", [], [each.name], value=each) for each in model.graph.initializer]
    nodes += list(model.graph.node)
    model.graph.CopyFrom(onnx.helper.make_graph(nodes, "other", model.graph.input, model.graph.output))


def with_constants_as_inputs(model):
    model.ir_version = 3
    for each in model.graph.initializer:
        model.graph.input.append(onnx.helper.make_tensor_value_info(each.name, each.data_type, each.dims))


def with_other_ports(model):
    model.graph.input.reverse()
    model.graph.output.reverse()
    for port in *model.graph.input, *model.graph.output:
        dimension(port, 0).dim_param = "N"
    dimension(model.graph.output[0], 2).dim_param = "unknown_1"
    model.CopyFrom(onnx.shape_inference.infer_shapes(model))


def rotated(first):
    """With that field of the model first, and the graph in two parts."""
    fields = Message(FILE).fields
    graph = Message(FILE).message(7)
    parts = [each.encoded for each in fields if each.number not in (7, first)]
    parts += [field(7, graph.without(1, 2, 11, 12)), field(7, graph.without(5))]
    random.Random(first).shuffle(parts)
    return b"".join([*(each.encoded for each in fields if each.number == first), *parts])


FROM_OTHER_TOOLS = {
    "saved again": changed(lambda model: None),
    "gzip": gzip.compress(FILE),
    "float_data": changed(as_float_data),
    "constant nodes": changed(as_constant_nodes),
    "constants as inputs": changed(with_constants_as_inputs),
    "other ports": changed(with_other_ports),
    "graph first": field(7, Message(FILE).message(7).without()) + Message(FILE).without(7),
    **{f"field {number} first": rotated(number) for number in (2, 8, 14)},
    "further keys": with_keys(
        info__later="1", fp32Nodes__rmsNorm="a\nb", postProcess__outputScaleMultiplier="8.000e+00"
    ),
    "optional keys left out": with_keys(build__scale8Applied=None, build__transformerNHWC=None),
    "foreign key": changed(lambda model: model.metadata_props.add(key="author", value="")),
}


@pytest.mark.parametrize("kind", FROM_OTHER_TOOLS)
def test_files_from_other_tools(kind):
    file = read_model(io.BytesIO(FROM_OTHER_TOOLS[kind]), "misnamed.bin.gz")
    batch = random_inputs(6, 5, metadata=True)
    assert list(file.graph.inputs) == ["InputSpatial", "InputGlobal", "InputMeta", "InputMask"]
    assert_same_outputs(run(file.graph, batch), NET.outputs(batch))


def test_old_versions_need_fewer_keys():
    model = onnx.load_from_string(export(read_network(RandomNetwork(12).binary(), "net"), 5, 5, GraphOptions()))
    needed = {
        key: value for key, value in metadata_of(model).items() if not re.search("Multiplier|prefer|metaEnc", key)
    }
    onnx.helper.set_model_props(model, needed)
    assert len(needed) == 20
    assert read_model(model.SerializeToString(), "net").header == read_network(RandomNetwork(12).binary(), "").header


def set_dimension(model, ports, index, axis, size):
    dimension(getattr(model.graph, ports)[index], axis).dim_value = size


def with_weights_elsewhere(model):
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "weights.bin")


def with_short_weights(model):
    largest = max(model.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    largest.raw_data = largest.raw_data[:-4]


EXTRA = onnx.helper.make_tensor_value_info("Extra", onnx.TensorProto.FLOAT, ["N", 1, 1, 1])
REFUSALS = {
    "without KataGo's metadata": changed(lambda model: model.ClearField("metadata_props")),
    "'katago.build.later', which this release does not know": with_keys(build__later="1"),
    "metadata version 2; .* Upgrade": with_keys(metadataVersion="2", later="1"),
    "metadata version 0; .* dumponnx": with_keys(metadataVersion="0"),
    "too new: it has format version 18": with_keys(modelVersion="18"),
    "too old: it has format version 7": with_keys(modelVersion="7"),
    "lacks the metadata key katago.build.requireExactNNLen": with_keys(build__requireExactNNLen=None),
    "lacks .*preferExcludeTerritoryAdjacentToAtari": with_keys(preferExcludeTerritoryAdjacentToAtari=None),
    "lacks .*leadMultiplier": with_keys(postProcess__leadMultiplier=None),
    "leadMultiplier = 'nan'; it must be a positive": with_keys(postProcess__leadMultiplier="nan"),
    "outputScaleMultiplier = '0'": with_keys(postProcess__outputScaleMultiplier="0"),
    "name = '../net'": with_keys(name="../net"),
    "nnXLen = '51'; it must be a whole number from 2 to 50": with_keys(build__nnXLen="51"),
    "requireExactNNLen = 'yes'; it must be true or false": with_keys(build__requireExactNNLen="yes"),
    "numPolicyChannels = '4'; it must be 2 ": with_keys(numPolicyChannels="4"),
    "numInputMetaChannels = '192'; it must be 0 ": with_keys(metaEncoderVersion="0"),
    "two values for .*katago.name": changed(lambda model: model.metadata_props.add(key="katago.name", value="b")),
    r"InputSpatial of shape \[N, 22, 5, 7\]; .* \[N, 22, 5, 9\]": with_keys(build__nnXLen="9"),
    r"InputGlobal of shape \[1, 19, 1, 1\]": changed(lambda model: set_dimension(model, "input", 1, 0, 1)),
    r"OutputValue of shape \[N, 2, 1, 1\]": changed(lambda model: set_dimension(model, "output", 2, 1, 2)),
    "lacks the input InputMask": changed(lambda model: model.graph.input.pop()),
    "lacks the output OutputOwnership": changed(lambda model: model.graph.output.pop()),
    "has an input 'Extra'": changed(lambda model: model.graph.input.append(EXTRA)),
    "has an output 'Extra'": changed(lambda model: model.graph.output.append(EXTRA)),
    "not float32": changed(lambda model: setattr(model.graph.input[0].type.tensor_type, "elem_type", 10)),
    "weights in another file": changed(with_weights_elsewhere),
    "does not match its shape": changed(with_short_weights),
    "corrupt: it has no graph": changed(lambda model: model.ClearField("graph")),
    "is truncated: it ends inside": FILE[: len(FILE) // 2],
    "is truncated: it ends in its graph": gzip.compress(FILE * 20)[:-200],
    "it is a game record": b"(;GM[1]SZ[19];B[pd])",
    "it is a web page": b"<html>",
    "it is empty": b"",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(NetError, match=f"^net.onnx .*{message}"):
        read_model(REFUSALS[message], "net.onnx")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(-2500, 60), st.integers(0, 255)), min_size=1, max_size=3))
def test_damage_is_refused_or_harmless_to_the_reader(changes):
    data = bytearray(FILE)
    for at, byte in changes:
        data[at] = byte
    try:
        file = read_model(bytes(data), "net.onnx")
    except NetError as error:
        file = str(error)
    assert isinstance(file, OnnxFile) or file.startswith("net.onnx ")


def test_a_network_whose_name_could_open_an_onnx_file_is_still_a_network():
    assert NET.binary()[:1] == field(14, b"")[:1]
    assert isinstance(read_model(NET.binary(), "net.onnx"), Network)


def test_other_sizes_are_refused():
    with pytest.raises(BoardSizeError, match=r"a.onnx was built for boards up to 7x5, and cannot evaluate 5x7"):
        build_graph(read_model(FILE, "a.onnx"), 5, 7, "plain")
    with pytest.raises(BoardSizeError, match="exactly 7x5, and cannot evaluate 5x5"):
        build_graph(read_model(with_keys(build__requireExactNNLen="true"), "a.onnx"), 5, 5, "plain")


def test_header_flags_and_odd_names_survive():
    data = NET.binary().replace(b"150\n1\n0\n0\n", b"150\n1\n0\n1\n").replace(b"random-net", b"my.net/2", 1)
    header = read_model(export(read_network(data, "net"), 5, 5, USUAL), "net.onnx").header
    assert header.name == "my_net_2"
    assert (header.prefers_pass_alive_under_suicide_rules, header.prefers_no_territory_beside_atari) == (False, True)
