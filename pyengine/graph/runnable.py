"""A graph as a back end runs it: named inputs in, one packed output back."""

from dataclasses import dataclass

import numpy as np

from pyengine.graph.options import GraphOptions
from pyengine.model.tensors import Floats, Inputs, Outputs
from pyengine.onnx_format.weights import Weights

BATCH = "batch"  # the free dimension
# OpenVINO binds inputs by their place and skips one that is unused, so they are always declared in this order.
SPATIAL, GLOBAL, META, MASK = "InputSpatial", "InputGlobal", "InputMeta", "InputMask"
OUTPUT = "Output"
POLICIES = 2  # plain and optimistic; further channels predict values that the search does not use
VALUES = 3


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    """An ONNX model with its weights, and the names and shapes that a back end needs to run it."""

    model: bytes
    weights: Weights
    options: GraphOptions  # as built, which is not always as asked for
    width: int
    height: int
    inputs: dict[str, tuple[int, ...]]  # by name, the shape of one row
    policies: int
    columns: int  # of the one output
    row_bytes: int  # roughly the working memory of each row of a batch

    @property
    def form(self) -> str:
        return self.options.form

    def serves(self, width: int, height: int) -> bool:
        """Whether it can evaluate a board of this size."""
        if self.options.masked:
            return width <= self.width and height <= self.height
        return (width, height) == (self.width, self.height)

    def feeds(self, batch: Inputs) -> dict[str, Floats]:
        """The batch's arrays by the names of the inputs. A smaller board goes in the top left of a masked graph."""
        rows, _, height, width = batch.spatial.shape
        spatial, mask = batch.spatial, np.ones((rows, 1, height, width), np.float32)
        if self.options.masked and (width, height) != (self.width, self.height):
            margins = [(0, 0), (0, 0), (0, self.height - height), (0, self.width - width)]
            spatial, mask = np.pad(spatial, margins), np.pad(mask, margins)
        arrays = {SPATIAL: spatial, GLOBAL: batch.globals, META: batch.metadata, MASK: mask}
        return {
            name: array.reshape(rows, *shape)
            for name, shape in self.inputs.items()
            if (array := arrays[name]) is not None
        }

    def split(self, packed: Floats, width: int | None = None, height: int | None = None) -> Outputs:
        """Take the output apart, for a board of the graph's size unless another is given."""
        packed = packed.reshape(-1, self.columns)
        rows, points = len(packed), self.width * self.height
        passing, value = self.policies * points, self.policies * (points + 1)

        def cropped(planes: Floats) -> Floats:
            planes = planes.reshape(rows, -1, self.height, self.width)[:, :, :height, :width]
            return planes.reshape(*planes.shape[:2], -1)

        policy = np.concatenate([cropped(packed[:, :passing]), packed[:, passing:value, None]], 2)[:, :POLICIES]
        score = value + VALUES
        return Outputs(policy, packed[:, value:score], packed[:, score:-points], cropped(packed[:, -points:])[:, 0])


def packed_columns(policies: int, scores: int, points: int) -> int:
    """The width of a graph's one output: move logits, pass logits, value, score and ownership."""
    return policies * (points + 1) + VALUES + scores + points
