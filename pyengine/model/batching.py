"""Rows of features to the tensors of one batch."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pyengine.go import PASS, Grid, Points
from pyengine.model.features import Features
from pyengine.model.header import SPATIAL_INPUTS
from pyengine.model.symmetry import SYMMETRIES, images
from pyengine.model.tensors import Inputs


def unpack(grid: Grid, sets: Sequence[Points]) -> NDArray[np.uint8]:
    """Sets of points as planes of zeros and ones: [sets, height, width]."""
    planes = _bits_of(grid, sets).reshape(len(sets), -1)[:, : grid.height * grid.stride]
    return planes.reshape(len(sets), grid.height, grid.stride)[:, :, : grid.width]


def pack_batch(grid: Grid, rows: Sequence[Features], symmetries: Sequence[int]) -> Inputs:
    """Make a batch's tensors from its rows' features.

    The planes are nearly all zeros, so only the ones are moved, each straight to its place under its symmetry.
    """
    spatial = np.zeros((len(rows), SPATIAL_INPUTS, grid.height, grid.width), np.float32)
    spatial[:, 0] = 1  # the first plane is the whole board
    places = _places(grid)
    row_bits, numbers = places.shape[1], np.arange(len(rows))
    ones = np.flatnonzero(_bits_of(grid, [plane for row in rows for plane in row.planes[1:]]).view(bool))
    ends = ones.searchsorted(np.arange(len(rows) + 1) * row_bits)
    counts = ends[1:] - ends[:-1]
    ones += ((np.array(symmetries) - numbers) * row_bits).repeat(counts)
    spatial.ravel()[places.take(ones, mode="clip") + (numbers * spatial[0].size).repeat(counts)] = 1
    return Inputs(spatial, np.array([row.globals for row in rows], np.float32))


def _bytes_in_a_set(grid: Grid) -> int:
    return (grid.height * grid.stride + 7) // 8


def _bits_of(grid: Grid, sets: Sequence[Points]) -> NDArray[np.uint8]:
    size = _bytes_in_a_set(grid)
    packed = b"".join([points.to_bytes(size, "little") for points in sets])
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")


@lru_cache(maxsize=4)
def _places(grid: Grid) -> NDArray[np.intp]:
    """For each symmetry and each bit of a row's planes, its index in the row's tensor."""
    places = np.zeros((SYMMETRIES, SPATIAL_INPUTS - 1, 8 * _bytes_in_a_set(grid)), np.intp)
    plane_starts = np.arange(1, SPATIAL_INPUTS)[:, None] * grid.area
    places[:, :, [bit.bit_length() - 1 for bit in grid.bit[:PASS]]] = images(grid)[:, None, :PASS] + plane_starts
    return places.reshape(SYMMETRIES, -1)
