"""KataGo's recorded answers, through GTP."""

import json
from contextlib import closing, contextmanager

import numpy as np
import pytest

from pyengine import open_engine
from pyengine.go import Rules, Scoring
from pyengine.go.game import describe_margin
from tests.parity import reference
from tests.protocols.gtp.client import Client, NativeHost

EVALUATIONS = reference.load("evaluations")
NETS = [
    pytest.param(net, marks=[] if "b6c96" in net else [pytest.mark.slow])
    for net in sorted({case["net"] for case in EVALUATIONS})
]
TOLERANCES = {
    **dict.fromkeys(
        ("whiteWin", "whiteLoss", "noResult", "policy", "policyPass", "shorttermWinlossError"), reference.PROBABILITY
    ),
    **dict.fromkeys(("whiteScore", "whiteScoreSq"), reference.POINTS),
    **dict.fromkeys(
        ("whiteLead", "whiteScoreSelfplay", "whiteScoreSelfplaySq", "varTimeLeft", "shorttermScoreError"),
        reference.POINTS,
    ),
    "whiteOwnership": reference.OWNERSHIP,
}


@contextmanager
def session(path, human_model=None, **settings):
    with closing(open_engine(path, human_model=human_model)) as engine, closing(NativeHost(engine, settings)) as host:
        yield Client(host)


def set_up(gtp, case):
    rules = case["rules"] if isinstance(case["rules"], str) else json.dumps(case["rules"])
    gtp(f"boardsize {case['boardXSize']} {case['boardYSize']}", "clear_board")
    gtp(f"kata-set-rules {rules}", f"komi {case['komi']}")
    gtp(f"set_position {' '.join(word for stone in case['initialStones'] for word in stone)}")
    pending = [gtp.host.post(f"play {color} {vertex}") for color, vertex in case["moves"]]
    assert all(gtp.finish(each) == "= \n\n" for each in pending)


def parse_raw(text):
    values = {}
    for word in text.split():
        if word[0].islower():
            numbers = values[word] = []
        else:
            numbers.append(-1 if word == "NAN" else float(word))
    return values


@pytest.mark.parametrize("net", NETS)
def test_raw_nn_is_katagos(net_path, net):
    cases = sorted((case for case in EVALUATIONS if case["net"] == net), key=lambda case: case["boardXSize"])
    is_human = "humanSLProfile" in cases[0]
    with session(net_path("b6c96"), net_path(net)) if is_human else session(net_path(net)) as gtp:
        for case in cases:
            set_up(gtp, case)
            player = reference.game_of(case).to_play
            if is_human:
                gtp(f"kata-set-param humanSLProfile {case['humanSLProfile']}")
                actual = parse_raw(gtp(f"kata-raw-human-nn {player} {case['symmetry']}"))
            else:
                actual = parse_raw(gtp(f"kata-raw-nn {player} {case['symmetry']} {case['policyOptimism']}"))
            assert actual.pop("symmetry") == [case["symmetry"]]
            assert actual.keys() == case["expected"].keys()
            for key, ours in actual.items():
                theirs = np.nan_to_num(np.array(case["expected"][key], float), nan=-1)
                if key.endswith("Sq"):
                    ours, theirs = np.sqrt(ours), np.sqrt(theirs)
                assert np.abs(ours - theirs).max() <= TOLERANCES[key] + 5e-4 * key.endswith("Error"), key


def test_final_score_is_katagos(net_path):
    def is_counted(case):
        rules = Rules.parse(case["rules"])
        return case["finished"] and not (rules.scoring is Scoring.AREA and rules.friendly_pass_ok)

    cases = list(filter(is_counted, reference.load("features")))
    assert len(cases) > 10
    settings = {"preventCleanupPhase": False, "assumeMultipleStartingBlackMovesAreHandicap": False}
    with session(net_path("b6c96"), **settings) as gtp:
        for case in cases:
            set_up(gtp, case)
            assert gtp("final_score") == describe_margin(0 if case["noResult"] else case["whiteScore"])
