"""A network as an ONNX graph, for one size of board and any size of batch."""

from dataclasses import dataclass

import numpy as np

from pyengine.graph import architecture
from pyengine.graph.builder import Builder
from pyengine.graph.tuned import TunedBuilder
from pyengine.model.description import Network
from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS
from pyengine.model.tensors import Floats, Inputs, Outputs
from pyengine.onnx_format.weights import Weights
from pyengine.onnx_format.writer import ModelWriter

FORMS = ("tuned", "plain")  # the faster first
BATCH = "batch"  # the free dimension
OUTPUT = "Output"
_VALUES = 3
_LIVE_VALUES = 4  # about how many of the largest value a run holds at once


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    model: bytes
    weights: Weights
    form: str
    width: int
    height: int
    inputs: dict[str, tuple[int, ...]]  # by name, the shape of one row
    policies: int
    columns: int  # of the one output
    row_bytes: int  # roughly the working memory of each row of a batch

    def feeds(self, batch: Inputs) -> dict[str, Floats]:
        """The batch's arrays by the names of the inputs."""
        arrays = (batch.spatial, batch.globals, batch.metadata)
        return {name: array for name, array in zip(self.inputs, arrays, strict=False) if array is not None}

    def split(self, packed: Floats) -> Outputs:
        """Take the output apart."""
        packed = packed.reshape(-1, self.columns)
        points = self.width * self.height
        moves, value = self.policies * points, self.policies * (points + 1)
        policy = np.concatenate([packed[:, :moves].reshape(-1, self.policies, points), packed[:, moves:value, None]], 2)
        score = value + _VALUES
        return Outputs(policy, packed[:, value:score], packed[:, score:-points], packed[:, -points:])


def build_graph(network: Network, width: int, height: int, form: str) -> Graph:
    """This is quick for any network, because the weights are only worked out when they are read."""
    if form not in FORMS:
        raise ValueError(f"There is no graph form {form!r}; choose from {', '.join(FORMS)}.")
    model = ModelWriter()
    builder = (
        TunedBuilder(model, width, height, network.trunk.blocks) if form == "tuned" else Builder(model, width, height)
    )
    inputs: dict[str, tuple[int, ...]] = {
        "InputSpatial": (SPATIAL_INPUTS, height, width),
        "InputGlobal": (GLOBAL_INPUTS,),
    }
    if network.header.takes_metadata:
        inputs["InputMeta"] = (METADATA_INPUTS,)
    spatial, globals_, *metadata = (model.input(name, (BATCH, *shape)) for name, shape in inputs.items())
    packed = architecture.network(builder, network, spatial, globals_, metadata[0] if metadata else None)
    policies = min(network.policy.moves.outputs, architecture.POLICIES)
    columns = policies * (builder.points + 1) + _VALUES + network.value.score.outputs + builder.points
    model.output(OUTPUT, packed, (BATCH, columns))
    row_bytes = 4 * _LIVE_VALUES * builder.largest
    return Graph(
        model.encode(network.header.name), model.weights, form, width, height, inputs, policies, columns, row_bytes
    )
