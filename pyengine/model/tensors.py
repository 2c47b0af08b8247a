"""A batch as the network takes and gives it. Every row has the same board size."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Inputs:
    """A batch's inputs, as contiguous float32 arrays."""

    spatial: Floats  # [rows, 22, height, width]
    globals: Floats  # [rows, 19]
    metadata: Floats | None = None  # [rows, 192], for human-style networks


@dataclass(frozen=True, slots=True)
class Outputs:
    """The heads' raw numbers, before any softmax or scaling, as the player to move sees them."""

    policy: Floats  # [rows, 1 or 2, height * width + 1]: plain, then optimistic from version 12; the pass is last
    value: Floats  # [rows, 3]: win, loss, no result
    score: Floats  # [rows, 4 or 6]: mean, spread, lead, variance time, then two short-term errors from version 9
    ownership: Floats  # [rows, height * width]
