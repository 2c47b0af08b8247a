"""Half precision on a CPU.

onnxruntime's CPU provider runs most fp16 nodes in fp32 and passes fp32 between them, so little would round or overflow.
Here every fp16 node is rewritten to compute in fp32 and round its result to fp16, as a GPU with fp32 accumulators does.
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from tests.graph.running import loaded, session


def half_nodes(model):
    """The names of the results that are fp16."""
    half = {tensor.name for tensor in model.graph.initializer if tensor.data_type == TensorProto.FLOAT16}
    results = set()
    for node in model.graph.node:
        if node.attribute[0].i == TensorProto.FLOAT16 if node.op_type == "Cast" else node.input[0] in half | results:
            results.add(node.output[0])
    return results


def rounding_session(graph):
    model = loaded(graph)
    half, nodes = half_nodes(model), []
    for node in model.graph.node:
        if node.op_type == "Cast":
            node.CopyFrom(helper.make_node("Identity", list(node.input), list(node.output)))
        nodes.append(node)
        if (name := node.output[0]) in half:
            node.output[0] = f"{name}/exact"
            nodes.append(helper.make_node("Cast", [f"{name}/exact"], [f"{name}/half"], to=TensorProto.FLOAT16))
            nodes.append(helper.make_node("Cast", [f"{name}/half"], [name], to=TensorProto.FLOAT))
    tensors = [_widened(tensor) for tensor in model.graph.initializer]
    rewritten = helper.make_graph(nodes, "rounding", model.graph.input, model.graph.output, tensors)
    return session(onnx.helper.make_model(rewritten, opset_imports=model.opset_import, ir_version=model.ir_version))


def _widened(tensor):
    if tensor.data_type != TensorProto.FLOAT16:
        return tensor
    return numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float32), tensor.name)
