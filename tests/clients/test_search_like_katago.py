"""Searches that the recorded answers lack, against KataGo itself: passes, finished games, and weighing by error."""

import json
from statistics import mean

import pytest

from tests.clients.processes import Analysis
from tests.parity import reference
from tests.random_network import RandomNetwork

CONFIG = "numAnalysisThreads=1\nnumSearchThreads=1\nnnMaxBatchSize=1\nnnRandomize=false\nwideRootNoise=0\n"
OVERRIDES = [
    {},
    {"conservativePass": False},
    {"ignorePreRootHistory": False},
    {"playoutDoublingAdvantage": 1.5},
    {"fillDameBeforePass": True},
    {"rootPolicyTemperature": 1.5},
]


def queries():
    games = [game for game in reference.load("features") if game["kind"] != "random" and game["finished"]]
    games = [game for game in games if game["boardXSize"] * game["boardYSize"] <= 81]
    for number, game in enumerate(games * 2):
        first_pass = [vertex for _, vertex in game["moves"]].index("pass")
        turn = (first_pass - 1, first_pass + 1, first_pass // 2, first_pass + 2, first_pass)[number % 5]
        fields = {key: game[key] for key in ("boardXSize", "boardYSize", "rules", "komi", "initialStones")}
        yield fields | {
            "id": str(number),
            "moves": game["moves"][:turn],
            "maxVisits": 40,
            "includeOwnership": True,
            "overrideSettings": OVERRIDES[number % len(OVERRIDES)],
        }


def agree(ours, theirs):
    def visits(reply):
        return [(info["move"], info["visits"], info["edgeVisits"]) for info in reply["moveInfos"][:3]]

    return (
        visits(ours) == visits(theirs)
        and ours["rootInfo"]["weight"] == pytest.approx(theirs["rootInfo"]["weight"], rel=0.01)
        and ours["rootInfo"]["scoreLead"] == pytest.approx(theirs["rootInfo"]["scoreLead"], abs=0.05)
        and ours["ownership"] == pytest.approx(theirs["ownership"], abs=0.02)
    )


@pytest.mark.parametrize("network", ["random version 15", pytest.param("b6c96", marks=pytest.mark.slow)])
def test_most_searches_agree_visit_for_visit(pyengine, katago, model, tmp_path, network):
    (tmp_path / "a.cfg").write_text(CONFIG + "nnCacheSizePowerOfTwo=14")
    if network != "b6c96":
        model = tmp_path / "random.bin"
        model.write_bytes(RandomNetwork(version=15).binary())

    def replies(program):
        with Analysis(program, "analysis", "-model", model, "-config", "a.cfg", cwd=tmp_path) as engine:
            for query in queries():
                engine.send(json.dumps(query))
            return sorted((engine.reply() for _ in queries()), key=lambda reply: reply["id"])

    # The rest part ways at a transposition, where KataGo shows the network the moves of each path and we the first's.
    assert mean(map(agree, replies(pyengine), replies(katago))) >= 0.75
