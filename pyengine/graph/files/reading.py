"""One of KataGo's .onnx files, from whichever tool, as a graph that runs like our own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from pyengine.graph.files.contract import INFO, Contract, Shapes, read_contract
from pyengine.graph.runnable import BATCH, OUTPUT, Graph, packed_columns
from pyengine.model.header import NetHeader
from pyengine.model.scanner import NetError, Scanner, without_negligible
from pyengine.onnx_format.protobuf import Malformed, Truncated
from pyengine.onnx_format.reader import OnnxModel, Port
from pyengine.onnx_format.writer import FLOAT, INT64, encode_node, inline_tensor

# A file does not say how much working memory it needs. These suit the largest public networks.
_BYTES_PER_POINT = 8192
_BYTES_PER_PAIR_OF_POINTS = 128


class BoardSizeError(ValueError):
    """A file's graph was built for other boards."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class OnnxFile:
    """A finished graph from an .onnx file, which stands in for a `Network`. Its size and options cannot be changed."""

    file_name: str
    header: NetHeader
    graph: Graph

    @property
    def size(self) -> tuple[int, int]:
        return self.graph.width, self.graph.height

    def graph_for(self, width: int, height: int) -> Graph:
        """The file's graph, for a board that it serves. Raises `BoardSizeError`."""
        graph = self.graph
        if not graph.serves(width, height):
            sizes = f"{'boards up to' if graph.options.masked else 'exactly'} {graph.width}x{graph.height}"
            raise BoardSizeError(
                f"{self.file_name} was built for {sizes}, and cannot evaluate {width}x{height}. "
                "Use the network's .bin.gz, or dump it again for this size."
            )
        return graph


def scan_onnx(scanner: Scanner) -> OnnxFile:
    """Read a whole .onnx file from a scanner. Raises `NetError`."""
    name = scanner.name
    scanner.layer = "its graph"
    try:
        model = OnnxModel(scanner.rest())
        contract = read_contract(model.metadata, name)
        _check_ports(name, "input", model.inputs, contract.inputs)
        _check_ports(name, "output", model.outputs, contract.outputs)
        if model.needs_other_files:
            raise NetError(f"{name} keeps its weights in another file. Save it again with its weights inside.")
        return OnnxFile(name, contract.header, _with_one_output(model, contract))
    except Malformed as error:
        fault = "truncated" if isinstance(error, Truncated) else "corrupt"
        raise NetError(f"{name} is {fault}: {error}. Download or export it again.") from None


def _check_ports(file_name: str, kind: str, ports: Mapping[str, Port], wanted: Shapes) -> None:
    if extra := ports.keys() - wanted.keys():
        raise NetError(f"{file_name} has an {kind} {min(extra)[:80]!r}; it may have only {', '.join(wanted)}.")
    for name, shape in wanted.items():
        if name not in ports:
            raise NetError(f"{file_name} lacks the {kind} {name}; it must have {', '.join(wanted)}.")
        is_float32, found = ports[name]
        if not is_float32:
            raise NetError(f"{file_name} has an {kind} {name} that is not float32.")
        # Exporters leave a size open where they cannot work it out. It is then checked when the graph runs.
        if len(found) != 4 or any(size not in (None, right) for size, right in zip(found, (None, *shape), strict=True)):
            raise NetError(
                f"{file_name} has an {kind} {name} of shape {_spelled(found)}; by its metadata it must be "
                f"{_spelled((None, *shape))}, where N is free."
            )


def _spelled(shape: tuple[int | None, ...]) -> str:
    return f"[{', '.join(str(size or 'N') for size in shape[:8])}]"


def _with_one_output(model: OnnxModel, contract: Contract) -> Graph:
    """Also declares the inputs in their proper order, whatever the file's was."""
    constants = {"pyengine/scale": inline_tensor(contract.output_scale, FLOAT)}
    nodes = []
    for name, shape in contract.outputs.items():
        constants[f"pyengine/{name}/shape"] = inline_tensor([0, math.prod(shape)], INT64)
        nodes.append(encode_node("Reshape", [name, f"pyengine/{name}/shape"], f"pyengine/{name}"))
    nodes.append(encode_node("Concat", [f"pyengine/{name}" for name in contract.outputs], "pyengine/packed", axis=1))
    nodes.append(encode_node("Mul", ["pyengine/packed", "pyengine/scale"], OUTPUT))

    points = contract.width * contract.height
    columns = packed_columns(contract.policies, contract.scores, points)
    inputs: dict[str, tuple[int | str, ...]] = {name: (BATCH, *shape) for name, shape in contract.inputs.items()}
    encoded, weights = model.rewired(inputs, {OUTPUT: (BATCH, columns)}, nodes, constants, without_negligible)
    attends = (INFO + "arch.hasAnyTransformerBlocks", "false") not in model.metadata
    row_bytes = points * max(_BYTES_PER_POINT, attends * points * _BYTES_PER_PAIR_OF_POINTS)
    options = contract.options if attends else replace(contract.options, transformer_nhwc=True)  # as `fitted_to` does
    size = contract.width, contract.height
    return Graph(encoded, weights, options, *size, contract.inputs, contract.policies, columns, row_bytes)
