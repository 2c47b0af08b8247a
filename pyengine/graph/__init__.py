"""A network as an ONNX graph, for one size of board, or all that fit in it, and any size of batch."""

from pyengine.graph.assembly import assemble
from pyengine.graph.options import FORMS, PRECISIONS, GraphOptions
from pyengine.graph.runnable import BATCH, OUTPUT, Graph
from pyengine.model.description import Network

__all__ = ["BATCH", "FORMS", "OUTPUT", "PRECISIONS", "Graph", "GraphOptions", "build_graph"]


def build_graph(network: Network, width: int, height: int, options: GraphOptions | str) -> Graph:
    """This is quick for any network, because the weights are only worked out when they are read.

    A form's name stands for that form with the default options.
    """
    return assemble(network, width, height, GraphOptions(options) if isinstance(options, str) else options)
