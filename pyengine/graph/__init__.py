"""A network as an ONNX graph, for one size of board, or all that fit in it, and any size of batch."""

from typing import BinaryIO

from pyengine.graph.assembly import assemble
from pyengine.graph.files.reading import BoardSizeError, OnnxFile, scan_onnx
from pyengine.graph.options import FORMS, PRECISIONS, GraphOptions
from pyengine.graph.runnable import BATCH, OUTPUT, Graph
from pyengine.model.description import Network
from pyengine.model.reader import opens_like_a_network, scan_network, scanning
from pyengine.onnx_format.reader import looks_like_onnx

__all__ = [
    "BATCH",
    "FORMS",
    "OUTPUT",
    "PRECISIONS",
    "BoardSizeError",
    "Graph",
    "GraphOptions",
    "Model",
    "OnnxFile",
    "buffer_size",
    "build_graph",
    "read_model",
]

Model = Network | OnnxFile


def read_model(source: bytes | BinaryIO, name: str) -> Model:
    """Read a network file or an .onnx file, which may be gzipped. They are told apart by their content."""
    with scanning(source, name) as scanner:
        start = scanner.peek(512)
        is_onnx = looks_like_onnx(start) and not opens_like_a_network(start)
        return scan_onnx(scanner) if is_onnx else scan_network(scanner)


def buffer_size(model: Model, wanted: tuple[int, int]) -> tuple[int, int]:
    """The width and height to try or warm up a model at. A file has only its own."""
    return model.size if isinstance(model, OnnxFile) else wanted


def build_graph(model: Model, width: int, height: int, options: GraphOptions | str) -> Graph:
    """Build a model's graph for one size of board.

    This is quick for any network, because the weights are only worked out when they are read.

    A form's name stands for that form with the default options. A file gives its own graph, whatever the options, or
    raises `BoardSizeError`.
    """
    if isinstance(model, OnnxFile):
        return model.graph_for(width, height)
    return assemble(model, width, height, GraphOptions(options) if isinstance(options, str) else options)
