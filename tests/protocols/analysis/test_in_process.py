"""What only a native host can show: raw lines, batches, and a failing device."""

import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.protocols.analysis import AnalysisProtocol
from tests.protocols.analysis.client import USUAL
from tests.stand_in import StandIn, stand_in_engine


def replies_to(line, backend=None):
    async def run():
        engine = stand_in_engine(backend, maxVisits=3, maxTime=0.5)
        replies = []
        await AnalysisProtocol(engine, engine.config).handle(line, replies.append)
        return json.loads(json.dumps(replies, allow_nan=False))

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"id": "a"', "not valid JSON"),
        ('{"id": "a", "action": "query_version", "x": 1e999}', "not a finite number"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "must be a JSON object"),
        ('{"id": 1}', '"id"'),
        ('{"id": "\udcff"}', "UTF-8"),
        ('{"id": "' + "a" * (16 << 20) + '"}', "16 MB"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_line_that_is_no_query(line, complaint):
    (reply,) = replies_to(line)
    assert complaint in reply["error"]


def test_the_turns_of_a_game_share_batches():
    backend = StandIn()
    moves = [["BW"[index % 2], f"{'ABCDEFG'[index % 7]}{index // 7 * 2 + 1}"] for index in range(23)]
    replies = replies_to(json.dumps(USUAL | {"moves": moves, "analyzeTurns": list(range(24)), "maxVisits": 1}), backend)
    assert len(replies) == sum(backend.batch_sizes) == 24
    assert len(backend.batch_sizes) <= 12


def test_when_the_device_fails_every_turn_gets_the_error():
    backend = StandIn()
    backend.is_broken = True
    replies = replies_to(json.dumps(USUAL | {"analyzeTurns": [0, 1, 2]}), backend)
    assert [reply["error"] for reply in replies] == ["The stand-in broke"] * 3


FIELDS = """moves initialStones initialPlayer rules komi whiteHandicapBonus boardXSize analyzeTurns priority priorities
rootPolicyTemperature analysisPVLen includePolicy avoidMoves allowMoves overrideSettings reportDuringSearchEvery action
terminateId turnNumbers"""
WORDS = "B w A1 pass N japanese player moves untilDepth ko komi maxTime wideRootNoise terminate terminate_all"
words = st.sampled_from(WORDS.split())
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.sampled_from([0.5, 1e300, 10**400]) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(FIELDS.split()), values, max_size=2))
def test_any_value_in_any_field_gets_an_answer_or_names_the_field(changes):
    for reply in replies_to(json.dumps(USUAL | changes)):
        assert "error" not in reply or "turnNumber" not in reply
        assert reply.keys() & {"error", "warning", "rootInfo", "action"}
