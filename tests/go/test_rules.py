import json
from dataclasses import replace

import pytest

from pyengine.go import NAMED_RULES, HandicapBonus, Ko, Rules, RulesError, Scoring, Tax


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Japanese ", "japanese"),
        ("new zealand", "new-zealand"),
        ("stone_scoring", "stone-scoring"),
        ("NZ", "new-zealand"),
    ],
)
def test_names_as_clients_spell_them(spelling, name):
    assert Rules.parse(spelling) == NAMED_RULES[name]


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_options_survive_json(rules):
    assert replace(Rules.parse(json.dumps(rules.options())), komi=rules.komi) == rules


def test_options_left_out_follow_the_scoring():
    assert Rules.parse({"scoring": "TERRITORY"}) == Rules(scoring=Scoring.TERRITORY, tax=Tax.SEKI, komi=6.5)
    assert Rules.parse({"hasButton": True}).komi == 7


def test_the_compact_form_of_katagos_records():
    expected = Rules(Ko.SIMPLE, tax=Tax.ALL, suicide=False, white_handicap_bonus=HandicapBonus.N_MINUS_ONE, komi=-3.5)
    assert Rules.parse("koSIMPLEscoreAREAtaxALLsui0whbN-1komi-3.5") == expected


@pytest.mark.parametrize(
    ("spelling", "complaint"),
    [
        ("martian", "known names are tromp-taylor"),
        ("", "Unknown rules"),
        ("{ko", "not valid JSON"),
        ({"kou": "SIMPLE"}, 'option "kou"'),
        ({"ko": "SPIGHT"}, "SIMPLE, POSITIONAL, SITUATIONAL"),
        ({"suicide": "maybe"}, "true, false"),
        ({"komi": 3.75}, "whole or half"),
        ({"komi": "nan"}, "whole or half"),
        ({"hasButton": True, "scoring": "TERRITORY"}, "button needs area"),
    ],
)
def test_bad_rules_are_explained(spelling, complaint):
    with pytest.raises(RulesError, match=complaint):
        Rules.parse(spelling)
