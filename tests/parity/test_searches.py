import asyncio
import json
from statistics import mean

import pytest

from pyengine import open_engine
from pyengine.protocols.analysis import AnalysisProtocol
from tests.parity import reference


@pytest.fixture(scope="module", params=[4, pytest.param(1, marks=pytest.mark.slow)], ids=["a quarter", "all"])
def pairs(request, net_path):
    """Our reply and KataGo's to each recorded query."""
    cases = reference.load("searches")[:: request.param]
    replies = []

    async def search():
        async with open_engine(net_path("b6c96"), reference.SEARCHED_WITH) as engine:
            protocol = AnalysisProtocol(engine, engine.config)
            await asyncio.gather(*(protocol.handle(json.dumps(case["query"]), replies.append) for case in cases))

    asyncio.run(search())
    by_id = {reply["id"]: reply for reply in replies}
    return [(by_id[case["query"]["id"]], case["reply"]) for case in cases]


def test_the_best_move_is_katagos(pairs):
    same = sum(ours["moveInfos"][0]["move"] == theirs["moveInfos"][0]["move"] for ours, theirs in pairs)
    print(f"The same best move in {same} of {len(pairs)}.")
    assert same >= 0.85 * len(pairs)


def test_the_lead_is_katagos(pairs):
    gap = mean(abs(ours["rootInfo"]["scoreLead"] - theirs["rootInfo"]["scoreLead"]) for ours, theirs in pairs)
    print(f"The lead differs by {gap:.2f} points on average.")
    assert gap <= 0.4


def test_most_searches_agree_visit_for_visit_in_every_number(pairs):
    def agrees(ours, theirs):
        infos = zip(
            [ours["rootInfo"], *ours["moveInfos"][:3]], [theirs["rootInfo"], *theirs["moveInfos"][:3]], strict=False
        )
        return all(
            info[key] == (pytest.approx(value, abs=0.05) if isinstance(value, float) else value)
            for info, wanted in infos
            for key, value in wanted.items()
            if not key.endswith("Hash")
        )

    assert mean(agrees(ours, theirs) for ours, theirs in pairs) >= 0.5


def test_replies_have_katagos_fields(pairs):
    for ours, theirs in pairs:
        assert ours.keys() == theirs.keys()
        assert ours["rootInfo"].keys() == theirs["rootInfo"].keys()
        assert ours["moveInfos"][0].keys() == theirs["moveInfos"][0].keys()
        assert ours["rootInfo"]["visits"] == theirs["rootInfo"]["visits"]
