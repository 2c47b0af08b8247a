import numpy as np

from pyengine import Game
from pyengine.search.mirror import Mirror
from pyengine.search.node import Node
from tests.diagrams import play


def test_a_reused_node_may_have_fewer_moves_behind_it_than_the_root():
    """It was first reached by a line without passes, and the game then took a longer way."""
    mirror = Mirror(play(Game(5), "A1 pass pass E5").position)
    priors = mirror.boosted(Node(play(Game(5), "A1 E5").position), np.full(26, 1 / 26, np.float32))
    assert priors.argmax() == 12
