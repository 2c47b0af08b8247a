"""A small batch to try a device or a form on. Some give wrong numbers and report nothing."""

import random

import numpy as np

from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS, NetHeader
from pyengine.model.tensors import Floats, Inputs

# Small, so that it is quick; oblong and wider than a tile, so that swapped axes and bad seams show.
WIDTH, HEIGHT = 8, 7
_ROWS = 2
_TOLERANCES = {"fp32": 2e-3, "fp16": 0.1}  # rounding stays several times below these


def question(header: NetHeader) -> Inputs:
    """Scattered stones, the same every time, with something in every input."""
    chance = random.Random(0)

    def bits(share: float, *shape: int) -> Floats:
        drawn = [chance.random() < share for _ in range(np.prod(shape))]
        return np.array(drawn, np.float32).reshape(shape)

    spatial = bits(0.05, _ROWS, SPATIAL_INPUTS, HEIGHT, WIDTH)
    spatial[:, 0] = 1  # on the board
    spatial[:, 1] = bits(0.25, _ROWS, HEIGHT, WIDTH)
    spatial[:, 2] = bits(0.3, _ROWS, HEIGHT, WIDTH) * (1 - spatial[:, 1])
    metadata = bits(0.1, _ROWS, METADATA_INPUTS) if header.takes_metadata else None
    return Inputs(spatial, bits(0.2, _ROWS, GLOBAL_INPUTS), metadata)


def agrees(answer: Floats, known: Floats, precision: str = "fp32") -> bool:
    """`precision` is the lowest that the graph or its provider computes in."""
    tolerance = _TOLERANCES[precision]
    return answer.size == known.size and np.allclose(answer.ravel(), known.ravel(), rtol=tolerance, atol=tolerance)
