"""Positions in which the rule sets allow different moves. web/src/record/legality.test.ts runs the same table."""

import json
from pathlib import Path

import pytest

from pyengine.records import read_records

CASES = json.loads(Path(__file__).with_name("legality.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["moves"])
def test_each_rule_set_allows_the_listed_points(case):
    for rules, points in case["legal"].items():
        [record] = read_records(f"(;SZ[{case['size']}]RU[{rules}]{case['moves']})".encode())
        assert set(record.game().legal_moves()) == {*points.split(), "pass"}, rules
