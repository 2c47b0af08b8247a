"""Rows of features to the tensors of one batch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyengine.go import Grid, Points
from pyengine.model.features import Features
from pyengine.model.header import SPATIAL_INPUTS
from pyengine.model.symmetry import transformed
from pyengine.model.tensors import Inputs


def unpack(grid: Grid, sets: Sequence[Points]) -> NDArray[np.uint8]:
    """Sets of points as planes of zeros and ones: [sets, height, width]."""
    bits = grid.height * grid.stride
    size = (bits + 7) // 8
    packed = np.frombuffer(b"".join([points.to_bytes(size, "little") for points in sets]), np.uint8)
    planes = np.unpackbits(packed.reshape(len(sets), size), axis=1, count=bits, bitorder="little")
    return planes.reshape(len(sets), grid.height, grid.stride)[:, :, : grid.width]


def pack_batch(grid: Grid, rows: Sequence[Features], symmetries: Sequence[int]) -> Inputs:
    shape = (len(rows), SPATIAL_INPUTS, grid.height, grid.width)
    planes = unpack(grid, [plane for row in rows for plane in row.planes]).reshape(shape)
    spatial = np.empty(shape, np.float32)
    for index, symmetry in enumerate(symmetries):
        spatial[index] = transformed(planes[index], symmetry)
    return Inputs(spatial, np.array([row.globals for row in rows], np.float32))
