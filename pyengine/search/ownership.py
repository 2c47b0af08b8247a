"""Who will own each point, averaged over a searched subtree.

The shares below which a subtree is not opened are those of KataGo's searchresults.cpp.
"""

import numpy as np
from numpy.typing import NDArray

from pyengine.search.node import Node

Map = NDArray[np.float64]


def white_ownership(top: Node, fallback: Node) -> tuple[Map, Map]:
    """The mean and the standard deviation of White's ownership.

    A finished game has no evaluation, and takes `fallback`'s.
    """
    shares = _shares(top) if top.evaluation else {fallback: 1.0}
    maps = np.array([node.evaluation.white_ownership for node in shares if node.evaluation])
    weights = np.array(list(shares.values()))[:, None]
    mean = (weights * maps).sum(axis=0)
    return mean, np.sqrt(np.maximum((weights * maps * maps).sum(axis=0) - mean * mean, 0))


def _shares(top: Node) -> dict[Node, float]:
    """Each node's part in the average. Squaring the children's weights makes the main lines count for more."""
    worth_opening = 0.5 / max(top.visits, 1) ** 0.75
    shares: dict[Node, float] = {}
    pending: list[tuple[Node, float, tuple[Node, ...]]] = [(top, 1.0, ())]
    while pending:
        node, share, ancestors = pending.pop()
        weights = [edge.weight for edge in node.edges] if share >= worth_opening and node not in ancestors else []
        if total := sum(weights):
            per_square = share * total / (total + node.own.weight) / sum(weight * weight for weight in weights)
            for edge, weight in zip(node.edges, weights, strict=True):
                if edge.child.evaluation and (part := per_square * weight * weight) >= worth_opening / 100:
                    pending.append((edge.child, part, (*ancestors, node)))
                    share -= part
        shares[node] = shares.get(node, 0) + share
    return shares
