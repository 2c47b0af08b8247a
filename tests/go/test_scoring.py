from dataclasses import replace

import pytest

from pyengine.go import Rules, Scoring, Tax
from pyengine.go.scoring import count_board
from tests.diagrams import diagram, vertices

UNTAXED = Rules(scoring=Scoring.TERRITORY, tax=Tax.NONE)
# Black's stone at D4 is in atari, so all of Black counts as in seki. White is alive, around a dead stone at H1.
GAME = diagram("""
    . X X O O O . O O
    X X . X O O O O O
    . X X O O O O . O
    X X X O . O O O O
    X X X O O O . X O
""")


def count(rules, excludes):
    return count_board(GAME.position.board, replace(rules, no_territory_beside_atari=excludes))


def test_a_ko_mouth_in_seki_can_be_left_out_of_territory():
    old, new = count(UNTAXED, False), count(UNTAXED, True)
    assert vertices(GAME, old.black ^ new.black) == {"C4"}
    assert vertices(GAME, new.black) >= {"A5", "A3"}
    assert new.white_margin == old.white_margin + 1


def test_a_living_group_keeps_the_point_beside_a_dead_stone():
    assert vertices(GAME, count(UNTAXED, True).white) >= {"G1", "H1"}


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(tax=Tax.SEKI), *(replace(UNTAXED, tax=tax) for tax in (Tax.SEKI, Tax.ALL))]
)
def test_other_rules_count_as_before(rules):
    assert count(rules, True) == count(rules, False)
