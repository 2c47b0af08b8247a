"""A network's preferences reach the rules, the score and the inputs, unless a setting overrules them."""

import pytest

from pyengine.config import Config
from pyengine.go.ladders import LadderReader
from pyengine.model.features import InputOptions, encode
from pyengine.model.reader import read_network
from pyengine.search.params import SearchParams
from tests.diagrams import diagram, play, vertices
from tests.random_network import RandomNetwork
from tests.stand_in import StandIn, stand_in_engine

OWN_AREA = 18


def as_seen(game, flags, **settings):
    backend = StandIn()
    data = RandomNetwork().binary().replace(b"150\n0\n0\n0\n", b"150\n0\n%d\n%d\n" % flags)
    backend.header = read_network(data, "net").header
    return stand_in_engine(backend).as_network_sees(game, Config(settings).apply(SearchParams()))


@pytest.mark.parametrize("flags", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_each_flag_reaches_its_own_rule(flags):
    rules = as_seen(diagram(". .\n. ."), flags).rules
    assert (rules.pass_alive_assumes_suicide, rules.no_territory_beside_atari) == flags


@pytest.mark.parametrize(
    ("flag", "setting", "excluded"), [(0, "auto", False), (1, "auto", True), (0, "true", True), (1, "false", False)]
)
def test_a_ko_mouth_in_the_inputs_and_the_score(flag, setting, excluded):
    drawing = """
        . X X O O .
        X X . X O O
        . X X O O .
    """
    game = play(diagram(drawing, {"scoring": "TERRITORY", "tax": "NONE"}), "pass pass pass pass")
    position = as_seen(game, (0, flag), excludeTerritoryAdjacentToAtari=setting).position
    planes = encode(position, InputOptions(), LadderReader(game.grid)).planes
    assert vertices(game, planes[OWN_AREA]) >= {"A1", "A3"}
    assert ("C2" not in vertices(game, planes[OWN_AREA])) == excluded
    assert position.white_score() == game.position.white_score() + excluded
