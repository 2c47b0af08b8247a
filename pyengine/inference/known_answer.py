"""A small batch to try a device or a form on. Some give wrong numbers and report nothing."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import astuple

import numpy as np

from pyengine.graph import Graph
from pyengine.inference.backend import InferenceError
from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS, NetHeader
from pyengine.model.tensors import Floats, Inputs, Outputs

# Small, so that it is quick; oblong and wider than a tile, so that swapped axes and bad seams show.
WIDTH, HEIGHT = 8, 7
_ROWS = 2
_TOLERANCES = {"fp32": 2e-3, "fp16": 0.1}  # rounding stays several times below these
_FP16_SHARE_OF_LARGEST = 0.03  # on big boards, a small output can be the difference of large numbers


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


def question_for(header: NetHeader, graph: Graph, rows: int) -> Inputs:
    """The small board's first position, tiled over the graph's board, in every row."""
    small, first = question(header), [0] * rows
    y, x = np.ogrid[: graph.height, : graph.width]
    spatial = np.ascontiguousarray(small.spatial[first][:, :, y % HEIGHT, x % WIDTH])
    return Inputs(spatial, small.globals[first], None if small.metadata is None else small.metadata[first])


async def check(
    run: Callable[[Inputs], Awaitable[Floats]],
    graph: Graph,
    header: NetHeader,
    known: Outputs,
    rows: int,
    precision: str,
) -> None:
    """Raises `InferenceError` unless every row of a batch of this size is `known`, the answer to `question_for`."""
    answer = graph.split(await run(question_for(header, graph, rows)))
    for head, known_head in zip(astuple(answer), astuple(known), strict=True):
        if not agrees(head, np.repeat(known_head, rows, 0), precision):
            raise InferenceError(f"it gives wrong answers in a batch of {rows}")


def agrees(answer: Floats, known: Floats, precision: str = "fp32") -> bool:
    """`precision` is the lowest that the graph or its provider computes in."""
    tolerance = slack = _TOLERANCES[precision]
    if precision == "fp16":
        slack = max(tolerance, _FP16_SHARE_OF_LARGEST * float(np.abs(known).max()))
    return answer.size == known.size and np.allclose(answer.ravel(), known.ravel(), rtol=tolerance, atol=slack)
