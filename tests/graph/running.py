"""Small networks of every kind, and ways to run a graph with nothing of the engine in between."""

import onnx
import onnxruntime

from pyengine.graph import OUTPUT
from tests.random_network import ACTIVATIONS

MIXED = ["gpool", "fixed_rotary", ["ordinary", "grouped_queries", "ffn"], "ordinary"]
NETWORKS = {
    **{f"version {version}": {"version": version} for version in range(8, 18)},
    **{kind: {"activation": kind, "metadata": True} for kind in ACTIVATIONS},
    **{kind: {"blocks": [kind, "ffn"]} for kind in ("attention", "fixed_rotary", "grouped_queries")},
    **{f"{tip} tip on a convnet": {"tip": tip, "activation": "MISH"} for tip in ("point", "board")},
    **{f"{tip} tip on a transformer": {"tip": tip, "blocks": [["attention"]]} for tip in ("point", "board")},
    **{f"kernel {kernel}": {"kernel": kernel} for kernel in [(1, 1), (1, 3), (5, 3), (7, 3)]},
    "dilated": {"dilation": (2, 3)},
    "nested": {"blocks": [["gpool", ["ordinary"]], "ordinary"], "activation": "MISH"},
    "mixed": {"version": 17, "blocks": MIXED, "activation": "SILU", "policies": 4},
}


def loaded(graph):
    """As the onnx package sees it, weights and all."""
    model, weights = onnx.load_from_string(graph.model), graph.weights.joined()
    for tensor in model.graph.initializer:
        if tensor.external_data:
            place = onnx.external_data_helper.ExternalDataInfo(tensor)
            tensor.raw_data = weights[place.offset : place.offset + place.length].tobytes()
            tensor.ClearField("external_data")
            tensor.ClearField("data_location")
    return model


def session(model):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


def run(graph, batch, opened=None):
    height, width = batch.spatial.shape[2:]
    return graph.split((opened or session(loaded(graph))).run([OUTPUT], graph.feeds(batch))[0], width, height)
